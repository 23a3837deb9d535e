"""The Conan 2 recipe: conan create tests/consumer -s compiler.cppstd=20"""
import os
import re

from conan import ConanFile
from conan.tools.build import check_min_cppstd
from conan.tools.files import copy, load


class Precall(ConanFile):
    name = "precall"
    description = "Judges classifiers: confusion matrices, metrics and threshold sweeps"
    license = "MIT"
    package_type = "header-library"
    settings = "compiler"

    @property
    def _root(self):
        return os.path.join(self.recipe_folder, "..", "..")

    def set_version(self):
        self.version = re.search(r"precall VERSION (\S+)", load(self, os.path.join(self._root, "CMakeLists.txt")))[1]

    def export_sources(self):
        copy(self, "*.hpp", os.path.join(self._root, "include"), os.path.join(self.export_sources_folder, "include"))
        copy(self, "LICENSE", self._root, self.export_sources_folder, excludes="build/*")

    def validate(self):
        check_min_cppstd(self, 20)

    def package_id(self):
        self.info.clear()

    def package(self):
        copy(self, "include/*", self.source_folder, self.package_folder)
        copy(self, "LICENSE", self.source_folder, os.path.join(self.package_folder, "licenses"))

    def package_info(self):
        self.cpp_info.bindirs = []
        self.cpp_info.libdirs = []
