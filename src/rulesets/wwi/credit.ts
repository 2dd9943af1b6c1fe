import type { Setting } from "../../engine/settings.ts";
import type { Table } from "../../engine/table.ts";
import { isServersOwn } from "../../reading/sheets/lookup.ts";

/** Says whose tables decide this battle, since none of them is the source's. */
export function credit(table: Table, used: readonly (Setting | false | undefined)[]): void {
  const tables = used.filter((setting) => typeof setting === "object");
  const note = (whose: string, settings: Setting[]): void => {
    if (settings.length === 0) return;
    const names = (): string => settings.map(({ key }) => key.replace("wwi.", "")).join(", ");
    table.note(() => `${whose} ${settings.length > 1 ? "tables" : "table"}: ${names()}.`, "house");
  };
  const own = tables.filter((setting) => isServersOwn(table, setting));
  const house = tables.filter((setting) => !own.includes(setting));
  note("House", house);
  note("This server's own", own);
}
