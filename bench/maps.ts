import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { honeycomb, pngOf, SEA } from "../test/maps/paint.ts";
import { built } from "./built.ts";
import { type Figure, median, millisecondsOf } from "./report.ts";

const { openUmpire } = await import(built("cli/local").href);
const { dispatch, openCall } = await import(built("commands/framework/dispatch").href);
const { builtIn } = await import(built("rulesets/index").href);

/** Continents of about 1,700 outlined provinces, in one ocean. */
function paintedWorld(width: number, height: number): Buffer {
  const { colourAt } = honeycomb(6, 4, 50, 2);
  const tile = Int32Array.from({ length: 150 * 87 }, (_, at) => colourAt((at % 150) + 75, Math.floor(at / 150) + 43));
  const isLand = (x: number, y: number): boolean =>
    Math.sin((19 * x) / width) + Math.cos((7 * y) / height) > 0.5 && Math.min(x, y, width - x, height - y) > 50;
  return pngOf(width, height, (x, y) => (isLand(x, y) ? tile[(y % 87) * 150 + (x % 150)] : SEA));
}

/** Whole commands, with the reading of the shapes from the log and the work on a thread. */
export async function benchMaps(folder: string): Promise<Figure[]> {
  const painting = paintedWorld(5600, 2000);
  const umpire = await openUmpire(join(folder, "maps.db"), builtIn);
  const caller = { server: "1", member: "1", roles: [], manager: true, uploadLimit: 2 ** 23 };
  const drawn = async (invocation: object) => {
    const reply = await dispatch(await openCall(umpire, { ...caller, interaction: randomUUID() }), invocation);
    if (!reply.files?.length) throw new Error(`${JSON.stringify(invocation)} gave no picture: ${reply.text}`);
    return reply;
  };
  const show = async (options: object): Promise<string> => {
    const times: number[] = [];
    for (let run = 0; run < 5; run++) times.push(await millisecondsOf(() => drawn({ command: "map show", options })));
    return `${Math.round(median(times))} ms`;
  };
  let peak = 0;
  const watch = setInterval(() => {
    peak = Math.max(peak, process.memoryUsage.rss());
  }, 20);
  const peakSoFar = (): string => `${Math.round(peak / 2 ** 20)} MB`;

  const { buttons } = await drawn({ command: "map load", options: { map: "provinces" } });
  await drawn({ button: buttons[1].id });
  const [front, world] = [await show({ around: "Lorraine" }), await show({})];
  const drawing = peakSoFar();
  const file = { name: "map.png", read: async () => painting };
  const reading = await millisecondsOf(() => drawn({ command: "map load", options: { file } }));
  clearInterval(watch);
  await umpire.store.close();
  return [
    { name: "A picture of a front, on the world's 1,800 places", measured: front },
    { name: "A picture of the whole world", measured: `${world}; the process peaks at ${drawing}` },
    {
      name: "Previewing a painted map of 5,600 by 2,000 pixels",
      measured: `${(reading / 1000).toFixed(1)} s; ${peakSoFar()}`,
    },
  ];
}
