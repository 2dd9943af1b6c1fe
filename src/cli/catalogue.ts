import { serverCatalogue } from "../battles/rulebooks.ts";
import { commandsOf } from "../commands/index.ts";
import { withDraft } from "../commands/practice.ts";
import type { Catalogue } from "../engine/catalogue.ts";
import { readEnvironment } from "../environment.ts";
import { LOCAL_SERVER } from "../log/entry.ts";
import { decodeText } from "../reading/decode.ts";
import { openStore } from "../store/store.ts";
import { localFile } from "./local.ts";

/** A game's flags come from its ruleset, so which rulesets there are must be known before the arguments are parsed. */
export async function catalogueFor(args: readonly string[], builtIn: Catalogue): Promise<Catalogue> {
  const [verb, game] = args;
  const perGame = commandsOf(builtIn).filter(({ name, ruleset }) => ruleset && name.startsWith(`${verb} `));
  if (perGame.length === 0) return builtIn;

  const split = args.flatMap((arg) => (arg.startsWith("--rulebook=") ? arg.split(/=(.*)/s, 2) : arg));
  const path = split.includes("--rulebook") ? split[split.indexOf("--rulebook") + 1] : undefined;
  if (path) return withDraft(builtIn, decodeText(await localFile(path).read()));
  if (game === undefined || game.startsWith("-") || perGame.some(({ ruleset }) => ruleset?.id === game)) return builtIn;

  const store = await openStore(readEnvironment().DATABASE_URL);
  return serverCatalogue(builtIn, await store.game(LOCAL_SERVER).finally(() => store.close()));
}
