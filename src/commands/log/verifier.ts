import { z } from "zod";
import { textFile } from "../../cards/message.ts";
import { buildVerifierPage } from "../../page/build.ts";
import { type Command, defineCommand } from "../framework/command.ts";

export const verifier: Command = defineCommand({
  name: "log verifier",
  description: "A web page that checks an export, with no bot and no network",
  who: "anyone",
  costly: true,
  private: true,
  input: z.object({}),
  run: async () => ({
    private: true,
    text: "Save this page and open it in a browser. Give it the file from /log export, then type a code from any card. It sends nothing anywhere.",
    files: [textFile("umpire-verifier.html", await buildVerifierPage())],
  }),
});
