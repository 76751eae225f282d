"""Has esbuild join the page's scripts and styles into app/web/bundle, which is committed: `make web`."""

import shutil
import subprocess
from pathlib import Path

from app.api.routes.web_files import FOLDER, STAMP, sources_digest

ESBUILD = Path(__file__).parent / "web/node_modules/.bin/esbuild"
COMMON = ["--bundle", "--minify", "--charset=utf8", "--log-level=warning"]


def write_bundle(into: Path) -> None:
    shutil.rmtree(into, ignore_errors=True)
    scripts = ["--format=esm", "--target=es2022", "--splitting", "--chunk-names=[name]", f"--outdir={into}"]
    # One run for each page's script: bundled together, they would share a file, which is one more request.
    others = [f"{path.parent.name}={path.relative_to(FOLDER)}" for path in sorted(FOLDER.glob("js/*/main.js"))]
    for entry in (*others, "js/main.js"):
        subprocess.run([ESBUILD, *COMMON, entry, *scripts], cwd=FOLDER, check=True)
    # A folder of css holds what only the script of that name needs.
    folders = {"style": FOLDER / "css", **{path.name: path for path in FOLDER.glob("css/*/")}}
    for name, folder in folders.items():
        imports = "".join(f'@import "./{path.name}";' for path in sorted(folder.glob("*.css")))
        styles = ["--loader=css", "--external:*.woff2", f"--outfile={into / name}.css"]
        subprocess.run([ESBUILD, *COMMON, *styles], input=imports, text=True, cwd=folder, check=True)
    (into / STAMP.name).write_text(sources_digest())


if __name__ == "__main__":
    write_bundle(FOLDER / STAMP.parent)
