"""How long an invite link takes to show the name box, in a browser with an empty cache on a slow phone network.

Chromium's own throttling is the network. It delays each request, and charges nothing for opening a connection.
"""

import argparse
import os
import shutil
import statistics
import sys

import httpx
from playwright.sync_api import Browser, sync_playwright

from tools.server_process import ServerProcess

ROUND_TRIP_MS = 150
BITS_PER_SECOND = 1_600_000
_WATCH = """new MutationObserver(() => {
  if (document.getElementById("name")) requestAnimationFrame(() => (window.shownAt ??= performance.now()));
}).observe(document, { subtree: true, childList: true });"""
_BYTES = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"


def visit(browser: Browser, url: str) -> tuple[float, int, int]:
    """The seconds until the name box is drawn, and the requests and bytes until the page is quiet."""
    with browser.new_context(viewport={"width": 360, "height": 640}, locale="pt-BR") as context:
        page, requests = context.new_page(), []
        page.add_init_script(_WATCH)
        page.on("request", lambda request: requests.append(request.url))
        page.on("websocket", lambda socket: requests.append(socket.url))
        speed, devtools = BITS_PER_SECOND / 8, context.new_cdp_session(page)
        devtools.send("Network.enable")
        network = {"offline": False, "latency": ROUND_TRIP_MS, "downloadThroughput": speed, "uploadThroughput": speed}
        devtools.send("Network.emulateNetworkConditions", network)
        page.goto(url, wait_until="networkidle")
        return page.wait_for_function("window.shownAt").json_value() / 1000, len(requests), page.evaluate(_BYTES)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=9)
    repeats = parser.parse_args().repeats
    chromium = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    if chromium is None:
        sys.exit("no Chromium on PATH: install it, or set CHROMIUM")
    with ServerProcess() as server, sync_playwright() as playwright:
        url = httpx.post(f"{server.url}/v1/rooms", trust_env=False).raise_for_status().json()["invite_url"]
        browser = playwright.chromium.launch(executable_path=chromium, args=["--no-proxy-server"])
        seconds, requests, sizes = zip(*(visit(browser, url) for _ in range(repeats)), strict=True)
    print(f"{ROUND_TRIP_MS} ms round trip, {BITS_PER_SECOND / 1e6} Mbit/s, {repeats} visits")
    print(f"name box after {statistics.median(seconds):.2f} s ({min(seconds):.2f} to {max(seconds):.2f})")
    print(f"{max(requests)} requests, the websocket included; {max(sizes) / 1000:.0f} kB")


if __name__ == "__main__":
    main()
