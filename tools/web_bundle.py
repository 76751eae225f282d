"""Has esbuild join the page's scripts and styles into app/web/bundle, which is committed: `make web`."""

import shutil
import subprocess
from pathlib import Path

from app.api.routes.web_files import FOLDER, STAMP, sources_digest

ESBUILD = Path(__file__).parent / "web/node_modules/.bin/esbuild"
COMMON = ["--bundle", "--minify", "--charset=utf8", "--log-level=warning"]


def write_bundle(into: Path) -> None:
    shutil.rmtree(into, ignore_errors=True)
    scripts = ["js/main.js", "--format=esm", "--target=es2022", "--splitting", "--chunk-names=[name]"]
    subprocess.run([ESBUILD, *COMMON, *scripts, f"--outdir={into}"], cwd=FOLDER, check=True)
    imports = "".join(f'@import "./{path.name}";' for path in sorted(FOLDER.glob("css/*.css")))
    styles = ["--loader=css", "--external:*.woff2", f"--outfile={into / 'style.css'}"]
    subprocess.run([ESBUILD, *COMMON, *styles], input=imports, text=True, cwd=FOLDER / "css", check=True)
    (into / STAMP.name).write_text(sources_digest())


if __name__ == "__main__":
    write_bundle(FOLDER / STAMP.parent)
