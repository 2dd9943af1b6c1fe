import { mkdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { launchChromium } from "../../test/support/chromium.ts";
import type { Names } from "./markdown.ts";
import { messageHtml, type PreviewMessage } from "./message.ts";

const WIDTHS = { desktop: 640, phone: 390 };

/** Draws `<name>-desktop.png` and `<name>-phone.png` for each message, in a likeness of Discord. Gives their paths. */
export async function drawMessages(
  messages: readonly PreviewMessage[],
  folder: string,
  { members = {} }: { members?: Names } = {},
): Promise<string[]> {
  await mkdir(folder, { recursive: true });
  const css = await readFile(new URL("discord.css", import.meta.url), "utf8");
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ deviceScaleFactor: 2, offline: true, javaScriptEnabled: false });
    await page.route("**", (route) => route.abort());
    const paths: string[] = [];
    for (const message of messages) {
      await page.setContent(`<!doctype html><style>${css}</style>${messageHtml(message, members)}`);
      for (const [screen, width] of Object.entries(WIDTHS)) {
        const path = join(folder, `${message.name}-${screen}.png`);
        // A full-page picture is never shorter than the window, so the window is as short as can be.
        await page.setViewportSize({ width, height: 1 });
        await page.screenshot({ path, fullPage: true });
        paths.push(path);
      }
    }
    return paths;
  } finally {
    await browser.close();
  }
}
