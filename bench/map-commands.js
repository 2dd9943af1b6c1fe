// Times whole commands in a process of its own, so that its memory is Umpire's alone. Arguments: a database, and perhaps a map.
import { randomUUID } from "node:crypto";
import { localFile, openUmpire } from "../dist/cli/local.js";
import { dispatch, openCall } from "../dist/commands/framework/dispatch.js";
import { builtIn } from "../dist/rulesets/index.js";

const [database, file] = process.argv.slice(2);
const umpire = await openUmpire(database, builtIn);
const caller = { server: "1", member: "1", roles: [], manager: true, uploadLimit: 2 ** 23 };

async function drawn(invocation) {
  const began = performance.now();
  const reply = await dispatch(await openCall(umpire, { ...caller, interaction: randomUUID() }), invocation);
  if (!reply.files?.length) throw new Error(`${JSON.stringify(invocation)} gave no picture: ${reply.text}`);
  return { ...reply, took: performance.now() - began };
}

const times = { load: [], front: [], world: [] };
const preview = await drawn({ command: "map load", options: file ? { file: localFile(file) } : { map: "provinces" } });
times.load.push(preview.took);
if (!file) {
  await drawn({ button: preview.buttons[1].id });
  for (let run = 0; run < 5; run++) {
    times.front.push((await drawn({ command: "map show", options: { around: "Lorraine" } })).took);
    times.world.push((await drawn({ command: "map show", options: {} })).took);
  }
}
console.log(JSON.stringify({ ...times, megabytes: Math.round(process.resourceUsage().maxRSS / 1024) }));
process.exit();
