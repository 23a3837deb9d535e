"""Writes FOLDER/joined/compile_commands.json, for clang-tidy: python3 tidy.py FOLDER

Most of clang-tidy's time goes on the headers that every file includes. So files with the same flags are joined, each in
a namespace of its own. One that defines macros or reaches into another namespace stays alone.
"""
import collections
import json
import pathlib
import re
import sys

MOST_JOINED = 9
root = pathlib.Path(__file__).resolve().parent.parent
folder = pathlib.Path(sys.argv[1]).resolve()
(folder / "joined").mkdir(exist_ok=True)

commands, alike = [], collections.defaultdict(list)
for file, entry in {x["file"]: x for x in json.loads((folder / "compile_commands.json").read_text())}.items():
    if not re.match(re.escape(str(root)) + "/(src|tests|examples)/", file):
        continue
    if re.search(r"^(#define|#if|template <>|namespace \w|extern|void\* operator)", pathlib.Path(file).read_text(), re.M):
        commands.append(entry)
    else:
        alike[entry["command"].split(" -o ")[0]].append(file)

for compiler, files in alike.items():
    parts = -(-len(files) // MOST_JOINED)
    for part in [files[i::parts] for i in range(parts)]:
        includes = [x for file in part for x in re.findall("^#include .*", pathlib.Path(file).read_text(), re.M)]
        bodies = [f'namespace part_{i} {{\n#include "{file}"  // NOLINT(*-suspicious-include)\n}}' for i, file in enumerate(part)]
        joined = folder / "joined" / f"{len(commands)}.cpp"
        joined.write_text("\n".join([*dict.fromkeys(includes), *bodies, ""]))
        # In a namespace, main is an ordinary function, which would have to return a value.
        flags = " ".join(["-Wno-return-type", *{f"-iquote {pathlib.Path(file).parent}" for file in part}])
        commands.append({"directory": str(folder), "file": str(joined), "command": f"{compiler} {flags} -c {joined}"})

(folder / "joined" / "compile_commands.json").write_text(json.dumps(commands))
