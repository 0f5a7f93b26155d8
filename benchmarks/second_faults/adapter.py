"""Serve the example Python engine over the protocol, with faults written into its source.

A fault is a table in faults/*.toml with one or more edits to examples/python-engine/engine.py. An edit either
replaces the text `old` with `new`, or puts the lines `insert` ahead of the line that holds the text `before`.
No two faults replace the same text, so any of them can be combined.
"""

import argparse
import json
import sys
import textwrap
import tomllib
from pathlib import Path
from typing import Any

Json = dict[str, Any]

HERE = Path(__file__).resolve().parent
ENGINE = HERE.parents[1] / "examples" / "python-engine" / "engine.py"


def read_faults() -> dict[str, Json]:
    files = sorted((HERE / "faults").glob("*.toml"))
    return {name: fault for file in files for name, fault in tomllib.loads(file.read_text("utf-8")).items()}


def locate(source: str, name: str, edit: dict[str, str]) -> tuple[int, int, str]:
    """The span of the source that an edit replaces, and its new text."""
    anchor = edit.get("old") or edit["before"]
    if (count := source.count(anchor)) != 1:
        raise ValueError(f"fault {name} needs {anchor!r} once in {ENGINE}, and found it {count} times")
    start = source.index(anchor)
    if "old" in edit:
        return start, start + len(anchor), edit["new"]
    start = source.rindex("\n", 0, start) + 1
    indent = len(source[start:]) - len(source[start:].lstrip(" "))
    return start, start, textwrap.indent(edit["insert"].rstrip() + "\n", " " * indent)


def faulty_engine(faults: dict[str, Json]) -> Any:
    source = ENGINE.read_text("utf-8")
    spans = [(*locate(source, name, edit), name) for name, fault in faults.items() for edit in fault["edits"]]
    edited_from = len(source)
    for start, end, text, name in sorted(spans, reverse=True):  # from the end, so that earlier spans stay put
        if end > edited_from:
            raise ValueError(f"fault {name} edits text of {ENGINE} that another fault edits too")
        source, edited_from = source[:start] + text + source[end:], start
    module: Json = {"__name__": "faulty_engine"}
    exec(compile(source, "<faulty engine>", "exec"), module)
    return module["Engine"]()


def answer(engine: Any, request: Json, undeclared: bool) -> Json:
    accepted = True
    match request["op"]:
        case "hello":
            hello = {"protocol": 1, **engine.hello(request)}
            if undeclared:
                hello.pop("rulings", None)
            return hello
        case "load":
            engine.load(request["table"])
        case "deal":
            engine.deal(request["players"], request["starter"])
        case "act":
            accepted = engine.act(request["action"])
        case op:
            raise NotImplementedError(f"unknown op {op!r}")
    return {"result": "ok" if accepted else "refused", "table": engine.table()}


def serve(engine: Any, undeclared: bool) -> None:
    for line in sys.stdin:
        request_id = None
        try:
            request = json.loads(line)
            request_id = request["id"]
            reply = answer(engine, request, undeclared)
        except NotImplementedError as reason:
            reply = {"result": "unsupported", "message": str(reason)}
        except Exception as error:  # the protocol reports a crash, and never as a refusal
            reply = {"result": "error", "message": f"{type(error).__name__}: {error}"}
        print(json.dumps({"id": request_id, **reply}), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Serve the example Python engine, with faults switched on.")
    parser.add_argument("--fault", action="append", default=[], metavar="NAME", help="switch on a fault; repeatable")
    parser.add_argument("--undeclared", action="store_true", help="leave the rulings out of hello")
    parser.add_argument("--list-faults", action="store_true", help="print the faults as JSON and exit")
    options, faults = parser.parse_args(), read_faults()
    if options.list_faults:
        listed = [{"name": name, "description": f["description"], "rules": f["rules"]} for name, f in faults.items()]
        print(json.dumps(listed, indent=2))
        return
    if unknown := [name for name in options.fault if name not in faults]:
        parser.error(f"no fault is named {unknown[0]!r}; see --list-faults")
    try:
        engine = faulty_engine({name: faults[name] for name in options.fault})
    except ValueError as error:
        parser.error(str(error))
    serve(engine, options.undeclared)


if __name__ == "__main__":
    main()
