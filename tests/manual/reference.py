#!/usr/bin/env python3
"""Checks that every public name has a doc comment and an entry in docs/reference.md, and lies outside detail/."""
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
NAME = re.compile(
    r"(?:class|struct|concept|enum class|using) (\w+)(?![<\w:])"  # a type, but not a specialisation
    r"|inline constexpr .*? (\w+)(?:\{| =)"
    r"|(?:[^(]* |)(\w+)\("
)


def declarations(text):
    """Yields the name of each declaration at namespace scope outside detail, and whether a doc comment precedes it."""
    namespaces, documented, pending = [], False, ""
    for line in text.splitlines():
        if opened := re.match(r"namespace ([\w:]+) \{", line):
            namespaces.append(opened[1])
        elif line.startswith("}  // namespace"):
            namespaces.pop()
        elif line.startswith("///"):
            documented = True
            continue
        elif line.startswith(("template", "  requires", "    ")) and not pending:
            continue
        elif pending or (line[:1].strip() and line[0] not in "#/}"):
            pending += " " + line.strip() if pending else line
            found = NAME.match(pending)
            if not found and not pending.endswith((";", "{")):
                continue
            name = found and next(group for group in found.groups() if group)
            public = namespaces and "detail" not in "::".join(namespaces)
            is_guide = name and name[0].isupper() and pending.startswith(name)
            if name and public and not is_guide and "= delete" not in pending:
                yield "::".join(namespaces + [name]).removeprefix("precall::"), documented
        documented, pending = False, ""


def main():
    reference = (ROOT / "docs/reference.md").read_text(encoding="utf-8")
    # An entry is a row of a table, whose first cell has the signature.
    signatures = re.findall(r"^\|[^|]*", reference, re.MULTILINE)
    entries = {name for text in signatures for name in re.findall(r"`([\w:]+)[^`]*`", text)}
    faults, names = [], set()
    for header in sorted((ROOT / "include/precall").rglob("*.hpp")):
        path = header.relative_to(ROOT)
        for name, documented in declarations(header.read_text(encoding="utf-8")):
            if "detail" in path.parts:
                faults.append(f"{path}: {name} is public")
            if not documented:
                faults.append(f"{path}: {name} has no doc comment")
            if name not in entries and name not in names:
                faults.append(f"{path}: {name} has no entry in docs/reference.md")
            names.add(name)
    for known in ("ConfusionMatrix", "precision", "threshold_sweep", "parallel::roc_auc", "LabelType", "Counts"):
        if known not in names:
            faults.append(f"the search for names missed {known}")
    print("\n".join(faults) or f"{len(names)} public names")
    return 1 if faults else 0


sys.exit(main())
