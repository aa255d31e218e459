"""Taking screenshots of the bot's messages, as simcord's page draws them in the system's Chromium."""

import io
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

import simcord
from PIL import Image
from playwright.async_api import Browser, Playwright, async_playwright

from bot.demo.table import Table

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
PATIENCE_MS = 180_000
PHONE = 390
TALL = 3000
"""The window's height in pixels, enough for any message to fit whole."""
LIGHT_THEME = {
    "--discord-bg": "#fbfbfb",
    "--discord-text": "#28282d",
    "--discord-subtle": "#5c5e66",
    "--discord-surface": "#f2f3f5",
    "--component-surface": "#ffffff",
    "--component-border": "#d9d9dc",
    "--code-surface": "#f0f0fa",
    "--code-border": "#d9d9e6",
    "--code-text": "#28282d",
    "--link-text": "#006ad4",
}
"""Colours close to Discord's light theme, for simcord's CSS variables. Its page only has the dark one."""
_RECOLOUR = """(root, colours) => {
    for (const [name, colour] of Object.entries(colours)) root.style.setProperty(name, colour);
    root.style.color = colours["--discord-text"];
}"""


async def launch(playwright: Playwright) -> Browser:
    chromium = shutil.which("chromium")
    if chromium is None:
        raise SystemExit("Install Chromium, so that `chromium` is on PATH.")
    return await playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


@dataclass(frozen=True)
class Camera:
    browser: Browser
    preview: simcord.Preview

    async def shoot(
        self, viewer: simcord.MemberActor, *messages: int, scale: float = 1, light: bool = False
    ) -> list[Image.Image]:
        """Take a screenshot of each of these recent messages, given by id, as `viewer` sees them."""
        await self.preview.refresh()
        window = await self.browser.new_context(
            viewport={"width": PHONE, "height": TALL}, device_scale_factor=scale, reduced_motion="reduce"
        )
        async with window:
            page = await window.new_page()
            page.set_default_timeout(PATIENCE_MS)
            await page.goto(self.preview.url)
            await page.wait_for_function("() => window.simcordPreview?.ready")
            await page.get_by_label("Viewing as").select_option(str(viewer.id))
            await page.wait_for_function(
                "id => window.simcordPreview.ready && window.simcordPreview.viewerId === id",
                arg=str(viewer.id),
            )
            # The closed sidebar casts a shadow on the left edge.
            await page.locator("#messages-sidebar").evaluate("sidebar => sidebar.style.boxShadow = 'none'")
            if light:
                await page.locator("html").evaluate(_RECOLOUR, LIGHT_THEME)
            shots = [
                await page.locator(f'#channel-message-list > [data-message-id="{message}"]').screenshot()
                for message in messages
            ]
            # simcord allows only a few open pages at once, and leaving this one frees its slot.
            await page.goto("about:blank")
        return [Image.open(io.BytesIO(shot)).convert("RGB") for shot in shots]


@asynccontextmanager
async def camera_on(table: Table) -> AsyncIterator[Camera]:
    async with async_playwright() as playwright, await launch(playwright) as browser, table.preview() as page:
        yield Camera(browser, page)
