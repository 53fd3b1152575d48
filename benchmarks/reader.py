"""CPU time and peak memory of `pacutils` on large files, beside a pandas and SciPy script.

Usage: python benchmarks/reader.py [ROWS [KIND ...]]      (Linux and macOS)

Each script reads the same file and must count the same errors. It makes none of the
command's checks, but for a repeat in a column of ids. It takes each cluster's mean.
"""

import compileall
import json
import os
import shutil
import subprocess
import sys
import tempfile
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple


class Kind(NamedTuple):
    columns: str  # in SQL, for row i. A tenth of the rows, or so, are `wrong`
    options: str = ""
    errors: str = "(df.y_true != df.y_pred).sum()"
    file: str = "rows.csv"
    title: str = ""  # a line above the header


def classes(k: int, name: str = "'class ' || ") -> str:
    guess = f"(y + wrong * (1 + hash(i, 2) % {k - 1})) % {k}"
    return f"{name}(y % {k}) y_true, {name}({guess}) y_pred"


ROUNDS = 3  # of which the quickest is shown
BINARY = classes(2, "")
KINDS = {
    "0 or 1": Kind(BINARY),
    "10 names": Kind(classes(10)),
    "a title row": Kind(classes(10), title="Results of March\n"),
    "1,000 names": Kind(classes(1000)),
    "ids": Kind(
        f"'q' || i id, {classes(10)}", "", f"{Kind('').errors} if df.id.is_unique else -1"
    ),
    "scores": Kind(
        "y % 2 y_true, ((y + wrong) % 2 + u) / 2 score",
        "--threshold 0.5",
        "(df.y_true != (df.score >= 0.5)).sum()",
    ),
    "correct": Kind("wrong = 0 correct", "--correct correct", "(~df.correct).sum()"),
    "losses": Kind("u * u loss", "--loss loss --anytime", "df.loss.mean() > 1"),
    "groups": Kind(f"hash(i, 4) % 50 site, {classes(10)}", "--by site"),
    "clusters of 10": Kind(
        f"i // 10 patient, {classes(10)}",
        "--cluster patient",
        "round(10 * (df.y_true != df.y_pred).groupby(df.patient).mean().sum())",
    ),
    "gzip": Kind(classes(10), file="rows.csv.gz"),
    "JSON Lines": Kind(classes(10), errors="", file="rows.jsonl"),
    "Parquet": Kind(classes(10), errors="", file="rows.parquet"),
    "an empty row": Kind(classes(10)),
}
WRITE = """
import duckdb
duckdb.sql('''SET threads = 1; COPY (SELECT {columns} FROM (
    SELECT i, hash(i) % 1000 y, (hash(i, 1) % 10 = 0)::INT wrong,
    (hash(i, 3) >> 11) / 2**53 u FROM range({m}) t(i))) TO '{file}' ''')
"""
SCRIPT = """
import pandas as pd
from scipy.stats import beta
df = pd.read_csv('{file}', skiprows={skip})
errors, m = int({errors}), len(df)
beta.isf(0.05, errors + 1, m - errors)
print(errors)
"""


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: Any  # what the process printed, read as JSON

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s | {self.megabytes:.0f} MB"


def measure(folder: str, *arguments: str) -> Run:
    """The cost of a Python process."""
    options: dict[str, Any] = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, *arguments], cwd=folder, **options) as process:
        output = process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    return Run(usage.ru_utime + usage.ru_stime, megabytes, json.loads(output))


def compare(name: str, m: int, folder: str) -> None:
    kind = KINDS[name]
    write = [sys.executable, "-c", WRITE.format(m=m, **kind._asdict())]
    subprocess.run(write, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    path = Path(folder, kind.file)
    if kind.title:
        body = path.rename(path.with_name("body"))
        with path.open("wb") as file, body.open("rb") as rows:
            file.write(kind.title.encode())
            shutil.copyfileobj(rows, file)
    if name == "an empty row":
        with path.open("a") as text:
            text.write(",\n")
    command = "-m", "pacutils", "certify", kind.file, "--json", *kind.options.split()
    script = SCRIPT.format(skip=kind.title.count("\n"), **kind._asdict())
    ours, theirs = [], []
    for _ in range(ROUNDS):  # in turn, so that both meet the same load
        ours.append(measure(folder, *command))
        if kind.errors:
            theirs.append(measure(folder, "-c", script))
    report = ours[0].output
    result = report["results"][0]
    errors = theirs[0].output if theirs else result["errors"]
    if name == "an empty row":  # which pandas counts as an error
        errors -= 1
    if (result.get("rows", report["m"]), result["errors"] or 0) != (m, errors):
        raise SystemExit(f"wrong counts: {errors} errors, against {report}")
    cost = attrgetter("seconds")
    print(
        f"| {name} | {min(ours, key=cost)} | {min(theirs, key=cost, default='|')} |",
        flush=True,
    )


if __name__ == "__main__":
    m = int(sys.argv[1]) if sys.argv[1:] else 10**7
    for package in ("paccert", "pacutils"):  # as pip does on installing, and did for pandas
        compileall.compile_dir(Path(__file__).parents[1] / package, quiet=1)
    print(f"| {m:,} rows | pacutils: CPU | memory | pandas: CPU | memory |")
    print("|---|---|---|---|---|")
    for name in sys.argv[2:] or KINDS:
        with tempfile.TemporaryDirectory() as folder:
            compare(name, m, folder)
