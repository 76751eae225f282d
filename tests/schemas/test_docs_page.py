import shutil

import pytest
from playwright.sync_api import expect, sync_playwright


@pytest.mark.slow
def test_the_docs_page_creates_a_table_with_no_internet(server):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or pytest.skip("needs chromium on PATH")
    faults = []

    def only_the_server(route):
        if route.request.url.startswith(f"{server.url}/"):
            route.continue_()
        else:
            faults.append(route.request.url)
            route.abort()

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.route("**/*", only_the_server)
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("response", lambda reply: reply.ok or faults.append(reply.url))
        page.set_default_timeout(90_000)
        page.goto(f"{server.url}/docs")
        page.get_by_text("Create room", exact=True).click()
        page.get_by_role("button", name="Try it out").click()
        page.get_by_role("button", name="Execute").click()
        expect(page.locator(".live-responses-table")).to_contain_text("host_token", timeout=90_000)
        expect(page.locator("section.models")).to_contain_text("StateFrame")
        expect(page.locator(".errors-wrapper")).to_have_count(0)
    assert faults == []
