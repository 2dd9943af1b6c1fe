import type { Catalogue } from "../../engine/catalogue.ts";
import type { Command } from "../framework/command.ts";
import { add } from "./add.ts";
import { remove } from "./remove.ts";
import { tryOut } from "./try.ts";
import { example, list, show } from "./views.ts";

export { rulebookPress } from "./add.ts";

export function rulebookCommands(catalogue: Catalogue): Command[] {
  return [add, tryOut, list, show, example(catalogue), remove];
}
