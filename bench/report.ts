export interface Figure {
  name: string;
  measured: string;
}

export function percentile(samples: readonly number[], share: number): number {
  const sorted = samples.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(sorted.length * share))] ?? Number.NaN;
}

export function median(samples: readonly number[]): number {
  return percentile(samples, 0.5);
}

export async function millisecondsOf(work: () => unknown): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

export const TABLE_HEAD = "| What | Measured |\n|---|---|";

export function tableRow({ name, measured }: Figure): string {
  return `| ${name} | ${measured} |`;
}
