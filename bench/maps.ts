import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { honeycomb, pngOf, SEA } from "../test/maps/paint.ts";
import { built, ROOT } from "./built.ts";
import { type Figure, median } from "./report.ts";

/** Continents of about 1,700 outlined provinces, in one ocean. */
function paintedWorld(width: number, height: number): Buffer {
  const { colourAt } = honeycomb(6, 4, 50, 2);
  const tile = Int32Array.from({ length: 150 * 87 }, (_, at) => colourAt((at % 150) + 75, Math.floor(at / 150) + 43));
  const isLand = (x: number, y: number): boolean =>
    Math.sin((19 * x) / width) + Math.cos((7 * y) / height) > 0.5 && Math.min(x, y, width - x, height - y) > 50;
  return pngOf(width, height, (x, y) => (isLand(x, y) ? tile[(y % 87) * 150 + (x % 150)] : SEA));
}

export function benchMaps(folder: string): Figure[] {
  built("main");
  const run = (...args: string[]): Record<"load" | "front" | "world", number[]> & { megabytes: number } =>
    JSON.parse(execFileSync(process.execPath, [join(ROOT, "bench/map-commands.js"), ...args], { encoding: "utf8" }));
  const seconds = (times: number[]): string => `${(median(times) / 1000).toFixed(1)} s`;
  writeFileSync(join(folder, "painted.png"), paintedWorld(5600, 2000));
  const world = run(join(folder, "world.db"));
  const painted = run(join(folder, "painted.db"), join(folder, "painted.png"));
  return [
    { name: "`/map show` of a front, on the world's 1,800 places", measured: seconds(world.front) },
    { name: "`/map show` of the whole world", measured: `${seconds(world.world)}; ${world.megabytes} MB at peak` },
    {
      name: "`/map load` of a painted map, 5,600 by 2,000 pixels",
      measured: `${seconds(painted.load)}; ${painted.megabytes} MB at peak`,
    },
  ];
}
