import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { launchChromium } from "../../test/support/chromium.ts";
import type { Names } from "./markdown.ts";
import { messageHtml, type PreviewMessage } from "./message.ts";

const WIDTHS = { desktop: 640, phone: 390 };

/** The font that Umpire ships, so that heights are the same on every machine. */
async function styles(): Promise<string> {
  const font = await readFile(new URL("../../assets/NotoSans-Regular.ttf", import.meta.url), "base64");
  const css = await readFile(new URL("discord.css", import.meta.url), "utf8");
  return `@font-face { font-family: "Shipped Sans"; src: url(data:font/ttf;base64,${font}) }\n${css}`;
}

/** Draws `<name>-desktop.png` and `<name>-phone.png` for each message, in a likeness of Discord. Gives its height on the phone, by name. */
export async function drawMessages(
  messages: readonly PreviewMessage[],
  folder: string,
  { members = {} }: { members?: Names } = {},
): Promise<Map<string, number>> {
  await mkdir(folder, { recursive: true });
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ deviceScaleFactor: 2, offline: true });
    await page.route("**", (route) => route.abort());
    await page.setContent(`<!doctype html><style>${await styles()}</style><body>`);
    const heights = new Map<string, number>();
    for (const message of messages) {
      await page.evaluate(
        async (html) => {
          document.body.innerHTML = html;
          await Promise.all([...document.fonts].map((font) => font.load()));
          await Promise.all([...document.images].map((image) => image.decode()));
        },
        messageHtml(message, members),
      );
      const image = message.files?.find(({ name }) => name.endsWith(".png"));
      if (image) await writeFile(join(folder, `${message.name}.png`), image.data);
      for (const [screen, width] of Object.entries(WIDTHS)) {
        const path = join(folder, `${message.name}-${screen}.png`);
        // A full-page picture is never shorter than the window, so the window is as short as can be.
        await page.setViewportSize({ width, height: 1 });
        await page.screenshot({ path, fullPage: true });
      }
      heights.set(message.name, await page.evaluate(() => document.body.offsetHeight));
    }
    return heights;
  } finally {
    await browser.close();
  }
}
