"""Runs the gallery program, and reads all that it writes with Python's XML and JSON parsers, and cmark-gfm."""
import json
import pathlib
import re
import shutil
import subprocess
import sys
import xml.etree.ElementTree as ElementTree

folder = pathlib.Path(sys.argv[1])
folder.mkdir(exist_ok=True)
subprocess.run([*sys.argv[2:], folder], check=True)

TAGS = {"svg", "title", "style", "rect", "text", "polyline", "circle"}
CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]")


def read(path):
    text = path.read_bytes().decode("utf-8")
    assert not CONTROLS.search(text), path
    return text


def refuse(constant):
    raise ValueError(f"{constant} is not JSON")


plots = {path.stem: ElementTree.fromstring(read(path)) for path in folder.glob("*.svg")}
reports = {path.stem: json.loads(read(path), parse_constant=refuse) for path in folder.glob("*.json")}
assert len(plots) > 60 and len(reports) > 10

for name, plot in plots.items():
    width, height = float(plot.get("width")), float(plot.get("height"))
    for element in plot.iter():
        assert element.tag.split("}")[1] in TAGS, (name, element.tag)
        points = [point.split(",") for point in element.get("points", "").split()]
        points += [(element.get(x), element.get(y)) for x, y in [("x", "y"), ("cx", "cy")] if element.get(x)]
        assert all(0 <= float(x) <= width and 0 <= float(y) <= height for x, y in points), (name, element.attrib)
    if name.startswith("large"):
        assert (folder / f"{name}.svg").stat().st_size < 100_000, name


def texts(name):
    return [element.text for element in plots[name].iter() if element.tag.endswith("text")]


def area_under(name):
    """Of the first curve, as drawn, on axes that run from 0 to 1 between the outermost grid lines."""
    lines = [(element, [tuple(map(float, point.split(","))) for point in element.get("points").split()])
             for element in plots[name].iter() if element.tag.endswith("polyline")]
    left, right, bottom, top = lines[0][1][0][0], lines[5][1][0][0], lines[6][1][0][1], lines[11][1][0][1]
    curve = next(points for element, points in lines if element.get("stroke") == "#0072B2")
    pixels = sum((x - x0) * (bottom - (y + y0) / 2) for (x0, y0), (x, y) in zip(curve, curve[1:]))
    return pixels / (right - left) / (bottom - top)


for data in ["ordinary", "large"]:
    summary = reports[f"{data}_sweep"]["summary"]
    assert abs(area_under(f"{data}_roc") - summary["roc_auc"]["estimate"]) < 0.001
    assert abs(area_under(f"{data}_pr") - summary["average_precision"]["estimate"]) < 0.001

assert {"<script>&amp;]]>", "猫 café", r"\x1b[31m\x0a\x09\x00"} <= set(texts("hostile_matrix"))
assert [row["label"] for row in reports["hostile_matrix"]["labels"]] == [
    "<script>&amp;]]>", 'a|b "c" \\', "\x1b[31m\n\t\0", r"\xff\xed\xa0\x80", "\uffff\u202e", "", "猫 café"]
assert len(reports["many_groups"]["groups"]) > 9000 and float(plots["many_groups"].get("height")) < 1000
assert {"<script>&amp;]]>", "猫 café"} <= {row["group"] for row in reports["hostile_groups"]["groups"]}
assert {"0.001", "0.01", "0.1"} <= set(texts("rare_calibration")) and "0.05" in texts("rare_zoomed_roc")
assert reports["counts"]["metrics"]["recall"]["estimate"] == 1 / 3
assert reports["counts"]["metrics"]["positive_likelihood_ratio"]["estimate"] == "Infinity"
assert reports["empty_sweep"]["summary"]["roc_auc"]["estimate"] is None
assert reports["extreme_sweep"]["operating_points"]["best f1"]["threshold"] == "Infinity"

if not shutil.which("cmark-gfm"):
    print("skipped: the Markdown needs cmark-gfm; all else passed")
    sys.exit()
extensions = ["-e", "table", "-e", "autolink", "-e", "strikethrough", "-e", "footnotes"]
html = subprocess.check_output(["cmark-gfm", "--unsafe", *extensions, folder / "markup.md"], text=True)
cells = [row[0] for row in ElementTree.fromstring(f"<page>{html}</page>").find("table/tbody")]
for cell, row in zip(cells, reports["markup"]["labels"], strict=True):
    assert "".join(cell.itertext()) == row["label"], (ElementTree.tostring(cell), row["label"])
    assert {element.tag for element in cell.iter()} <= {"td", "code"}, ElementTree.tostring(cell)
