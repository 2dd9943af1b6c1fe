import { practise } from "../commands/practice.ts";
import type { Catalogue } from "../engine/catalogue.ts";
import { writeReply } from "./terminal.ts";

const HOW_TO_CONNECT = `That was practice: there is no DISCORD_TOKEN yet. To put Umpire in your server:
  1. At https://discord.com/developers/applications choose New Application, then Bot, then Reset Token.
  2. So that only you can invite it: under Installation set Install Link to None, then under Bot turn off Public Bot.
  3. Make a file named .env here, with the line DISCORD_TOKEN=<the token>
  4. Start Umpire again, open the invite link that it prints, and type /help in your server.`;

/** The first ruleset's first example, and how to go on from here. */
export async function welcome(catalogue: Catalogue): Promise<void> {
  const [ruleset] = catalogue.games;
  const [action] = ruleset?.actions ?? [];
  if (ruleset && action) {
    const reply = await practise(catalogue, {
      command: `battle ${ruleset.id} ${action.id}`,
      options: action.examples[0],
    });
    console.log(`${writeReply(reply, undefined)}\n`);
  }
  const start = process.stdin.isTTY ? "type practice below" : "run npm start -- practice";
  console.log(`${HOW_TO_CONNECT}\n\nTo play a whole turn on a map first, ${start}.\n`);
}
