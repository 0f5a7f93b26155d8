"""An engine with bad habits. Its argument is a habit for hello; later requests name their own under "do"."""

import json
import os
import subprocess
import sys
import time

habit = sys.argv[1] if len(sys.argv) > 1 else ""
SLEEPER = [sys.executable, "-S", "-c", "import time; time.sleep(60)"]


def write(data, stream=1):
    data = data.encode("latin-1") if isinstance(data, str) else data
    while data:
        data = data[os.write(stream, data) :]


def greet():
    hello = {"id": 1, "protocol": 1, "name": "odd"}
    if habit == "unflushed":
        with open(1, "w", closefd=False) as buffered:
            print(json.dumps(hello), file=buffered)
            sys.stdin.read()
    elif habit == "exits":
        sys.exit("no module named piglet")
    elif habit.startswith("write:"):
        write(habit.removeprefix("write:"))
    else:
        time.sleep(0.6 if habit == "slow" else 0)
        write(json.dumps(hello) + "\n")


for line in sys.stdin.buffer:
    request = json.loads(line)
    if request["op"] == "hello":
        greet()
        continue
    reply = {"id": request["id"], "result": "ok", "table": {}, "pid": os.getpid(), "echo": request.get("echo")}
    do = request.get("do")
    write(request.get("log", "") * request.get("times", 1), 2)
    write(request.get("write", "").replace("ID", str(request["id"])) * request.get("times", 1))
    if do == "crash":
        os._exit(3)
    if do == "hang":
        time.sleep(60)
    while do == "flood":
        write(request["with"] * 1000, request["stream"])
    if do == "spawn":
        reply["children"] = [subprocess.Popen(SLEEPER, start_new_session=away).pid for away in (False, True)]
    time.sleep(request.get("sleep", 0))
    if do != "nothing":
        write(json.dumps(reply) + request.get("end", "\n"))
