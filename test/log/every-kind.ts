import { append } from "../../src/campaign/chain.ts";
import { plainDice } from "../../src/rulesets/dice/index.ts";
import { games } from "../../src/rulesets/index.ts";
import { add, FORCES, tiny } from "../commands/rulebook/support.ts";
import { ANN, BOB, fileOf, MOD, OTHER_MOD, openTable } from "../support/table.ts";
import { earlierRelease } from "../turns/earlier.ts";

/**
 * Plays a log with every kind of entry and every action through the real commands, and gives its entries, hidden bodies
 * included. `options` go to `openTable`, so `database` keeps what was played. The dice are fresh each time.
 */
export async function playEveryKind(options = {}) {
  const table = await openTable({ ...options, closeWithTest: false });
  const [mod, otherMod, ann] = [MOD, OTHER_MOD, ANN].map((member) => insisting(table, member));
  try {
    for (const scene of [
      pastSeason,
      settings,
      everyAction,
      ownRules,
      requests,
      corrections,
      campaign,
      earlierTurn,
      turn,
      economy,
      rotation,
      hiding,
    ]) {
      await scene({ table, mod, otherMod, ann });
    }
    return await table.entries();
  } finally {
    await table.store.close();
  }
}

/** A member whose every command must succeed, and takes a minute. */
function insisting(table, member) {
  const insist =
    (act) =>
    async (...given) => {
      table.clock += 60_000;
      const reply = await act(...given);
      if (reply.refused) throw new Error(`Refused: ${reply.words}`);
      return reply;
    };
  return Object.fromEntries(Object.entries(table.as(member)).map(([name, act]) => [name, insist(act)]));
}

const lastBattle = async (table) => String(Math.max(...(await table.entries()).map(({ battle }) => battle)));

/** Gives the default answer to each question. */
async function fightOut(mod, begun) {
  let reply = begun;
  for (;;) {
    const button = reply.buttons?.find(({ id, style }) => id.startsWith("step:") && style === "primary");
    if (!button) return;
    reply = await mod.press(reply, button.label);
  }
}

/** One offer is declined, and the rest take effect. */
async function pastSeason({ table, mod, ann }) {
  const bob = insisting(table, BOB);
  const plan = { game: "kalranian", map: "none", nations: "Ash; Elm", "turn-length": "1 week", deadline: "none" };
  await mod.press(await table.as(MOD).run("season start", plan), "Start");
  await mod.press(await ann.run("nation claim", { name: "Ash" }), "Approve");
  await mod.press(await bob.run("nation claim", { name: "Elm" }), "Approve");
  const pact = () => ann.run("war ally", { with: "Elm" });
  await bob.submit(await bob.press(await pact(), "Decline"), { reason: "Not yet" });
  await bob.press(await pact(), "Accept");
  await mod.press(await mod.run("turn close"), "Roll all");
  await mod.press(await table.as(MOD).run("season end"), "End");
  await mod.run("setup rulesets", { rulesets: "all" });
}

async function settings({ mod }) {
  await mod.run("setup rule", { setting: "kalranian.defender-bonus", value: "shifted" });
  const damage = Array.from({ length: 10 }, (_, index) => `${index + 1},${2 * index + 1}\n`);
  await mod.run("setup table", { table: "wwi.bombing", file: fileOf(`roll,damage\n${damage.join("")}`) });
}

async function everyAction({ mod, ann }) {
  for (const ruleset of [...games, plainDice]) {
    for (const { id, examples } of ruleset.actions) {
      await fightOut(mod, await mod.run(ruleset === plainDice ? "roll" : `battle ${ruleset.id} ${id}`, examples[0]));
    }
  }
  await ann.run("roll", { dice: "2000d6", reason: "More than a card can hold" });
  await mod.run("setup table", { table: "wwi.bombing", reset: true });
}

async function ownRules({ mod }) {
  await add(mod, tiny());
  await mod.run("battle duel roll", FORCES);
  await mod.run("rulebook remove", { name: "duel" });
}

async function requests({ table, mod, ann }) {
  const ask = () =>
    ann.run("request kalranian roll", { attacker: `Ström <@${ANN}> 50k`, defender: "北方 45k", title: "The Ford" });
  await mod.press(await ask(), "Roll");
  await mod.submit(await mod.press(await ask(), "Decline"), { reason: "Already fought" });
  await ann.press(await ask(), "Withdraw");

  const bob = insisting(table, BOB);
  const challenge = await ann.run("request kalranian roll", { attacker: "Tarn 50k", defender: `Vey <@${BOB}>` });
  const filled = await bob.submit(await bob.press(challenge, "Change my side"), { defender: "Vey 45k" });
  const edited = await ann.submit(await ann.press(filled, "Edit"), { attacker: "Tarn 55k" });
  await mod.press(await bob.press(edited, "Accept"), "Roll");
}

/** Even sides stay even with one man more, and renaming the winner always changes the winner. */
async function corrections({ table, mod, otherMod }) {
  const forces = { attacker: `Tarn <@${ANN}> 1,000`, defender: `Vey <@${BOB}> 1,000` };
  await mod.run("battle kalranian roll", forces);
  const code = await lastBattle(table);
  await mod.run("log amend", { code, option: "defender", value: `Vey <@${BOB}> 1,001`, reason: "One man short" });

  const { winner } = JSON.parse((await table.entries()).at(-1).body).outcome;
  const renaming = { code, option: winner, value: `New ${forces[winner]}`, reason: "The wrong nation" };
  await mod.press(await mod.run("log amend", renaming), "Withdraw");
  await otherMod.press(await mod.run("log amend", renaming), "Approve");

  await mod.run("battle kalranian roll", forces);
  await mod.run("log void", { code: await lastBattle(table), reason: "Rolled twice" });

  await mod.run("battle kalranian roll", { ...forces, attacker: `Tarn <@${MOD}> 1,000` });
  await otherMod.press(await mod.run("log void", { code: await lastBattle(table), reason: "Too soon" }), "Approve");
}

async function campaign({ table, mod }) {
  await mod.run("nation add", { name: "Aurelia", troops: "900k", owner: ANN });
  await mod.run("nation add", { name: "Brenmark", troops: "800k", owner: BOB, aliases: "Bren", units: "9 cruisers" });
  await mod.run("army add", { nation: "Bren", name: "Home Fleet", holds: "4 cruisers" });
  await mod.run("calendar set", { date: "4 August 1914", turn: 1 });
  await mod.run("war declare", { attacker: "Aurelia", defender: "Brenmark" });
  const forces = { attacker: "Aurelia 100k", defender: "Brenmark 100k" };
  await mod.run("battle wwi land", forces);
  await mod.run("battle kalranian roll", forces);
  const code = await lastBattle(table);
  await mod.run("log amend", { code, option: "attacker", value: "Aurelia 105k", reason: "A corps left out" });
  await mod.run("log void", { code, reason: "Out of turn" });
  await mod.run("battle kalranian roll", { ...forces, hidden: true });
  await mod.run("log reveal", { code: await lastBattle(table) });
  await mod.run("calendar advance", { months: 6 });
}

async function earlierTurn({ table }) {
  const earlier = earlierRelease(table);
  const force = (name) => [{ name, troops: 1000 }];
  const order = await earlier.order(ANN, "wwi land", { attacker: force("Aurelia"), defender: force("Brenmark") });
  await earlier.write("done", ANN, ({ turn }) => ({ turn, nations: [3] }));
  const close = await earlier.close(MOD, order);
  await earlier.write("lapse", MOD, () => ({
    close: close.seq,
    item: 0,
    orders: [order.seq],
    reason: "It had no troops.",
  }));
  await earlier.write("report", MOD, ({ game, turn, date }) => ({
    of: close.seq,
    since: game.calendars.at(-1).seq,
    ledger: { calendar: { date, turn: turn + 1 } },
  }));
}

/** One order is withdrawn, one declined, one called off and one fought. */
async function turn({ table, mod, ann }) {
  await mod.run("calendar set", { "turn-length": "1 week" });
  await mod.run("nation add", { name: "Cairn", troops: "9", owner: OTHER_MOD });
  const attack = { attacker: "Aurelia 300k", defender: "Brenmark", title: "The Long Ridge", gas: "yes" };
  await ann.press(await ann.run("order wwi land", attack), "Withdraw");
  await ann.press(await ann.run("order wwi land", attack), "Done");
  await ann.run("order wwi land", { ...attack, attacker: "Aurelia 9" });
  await insisting(table, BOB).run("order wwi land", { attacker: "Brenmark 9", defender: "Aurelia" });
  const plan = await mod.run("turn close");
  const cairn = insisting(table, OTHER_MOD);
  const declining = await cairn.press(plan, String(plan.data.plan[1].seq));
  await ann.press(await cairn.submit(declining, { reason: "A slip" }), "Approve");
  await mod.press(plan, "Roll all");
  await mod.run("nation edit", { name: "Cairn", clear: "owner" });
}

async function economy({ mod, ann }) {
  await add(
    mod,
    "rulebook 2: Budget\nresource gold\nprice 100 troops: 1 gold\nevery turn\nnation gains 5 + d6 gold\nend",
  );
  await mod.run("calendar advance");
  await ann.run("buy", { what: "200 troops" });
  await ann.run("give", { to: "Brenmark", what: "1 gold, 100 troops" });
  await mod.run("calendar advance");
}

async function rotation({ table }) {
  const body = { at: new Date(table.clock).toISOString(), reason: "Restored from a backup" };
  await table.store.write(table.server, (chain) => append(chain, { kind: "rotate", body }));
}

async function hiding({ table, mod }) {
  const fight = await mod.run("battle wardice fight", { attacker: "Moor 2,500", defender: "Fen 2,400", hidden: true });
  await mod.run("log reveal", { code: await lastBattle(table) });
  await fightOut(mod, [fight, ...(fight.followUps ?? [])].find(({ buttons }) => buttons?.length) ?? fight);
  await mod.run("battle kalranian roll", { attacker: "Osk 5,000", defender: "Ulm 4,000", hidden: true });
  await mod.run("setup rule", { setting: "kalranian.defender-bonus", value: "default" });
}
