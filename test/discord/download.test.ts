import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { isTrusted, uploadOf } from "../../src/discord/download.ts";

test.each([
  ["https://cdn.discordapp.com/attachments/1/2/a.csv", true],
  ["https://media.discordapp.net/a.csv", true],
  ["http://cdn.discordapp.com/a.csv", false],
  ["https://cdn.discordapp.com.example.test/a.csv", false],
  ["https://cdn.discordapp.com@example.test/a.csv", false],
  ["https://cdn.discordapp.com:8443/a.csv", false],
  ["a.csv", false],
])("isTrusted(%s) is %s", (url, trusted) => {
  expect(isTrusted(url, undefined)).toBe(trusted);
});

async function serving(answer) {
  const asked = [];
  const http = createServer((request, response) => {
    asked.push(request.url);
    answer(response);
  });
  await once(http.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void http.close().closeAllConnections());
  const origin = `http://127.0.0.1:${http.address().port}`;
  const file = { filename: "a.csv", url: `${origin}/a.csv`, size: 10 };
  return { asked, file, api: `${origin}/api` };
}

test("a file is fetched from where DISCORD_API_URL points", async () => {
  const { file, api } = await serving((response) => response.end("roll,damage"));
  expect(String(await uploadOf(file, api).read())).toBe("roll,damage");
});

test("a file from elsewhere, or said to be too large, is never asked for", async () => {
  const { file, api, asked } = await serving((response) => response.end());
  await expect(uploadOf(file, undefined).read()).rejects.toThrow("uploaded to Discord");
  await expect(uploadOf({ ...file, size: 2 ** 20 + 1 }, api).read()).rejects.toThrow("1 MB");
  expect(asked).toEqual([]);
});

test.each([
  ["is larger than it said", (response) => response.end(Buffer.alloc(2 ** 20 + 1)), "1 MB"],
  ["is gone", (response) => response.writeHead(404).end(), "404"],
  ["redirects", (response) => response.writeHead(302, { location: "/b.csv" }).end(), "Attach it again"],
])("a file that %s is refused", async (_, answer, why) => {
  const { file, api, asked } = await serving(answer);
  await expect(uploadOf(file, api).read()).rejects.toThrow(why);
  expect(asked).toEqual(["/a.csv"]);
});

test("a file that never ends is given up on", async () => {
  const { file, api } = await serving((response) => response.write("roll"));
  await expect(uploadOf(file, api, 50).read()).rejects.toThrow("in time");
});
