/** `TRAPDOOR_EFFORT=50` tries that many times as many mutations, and faults at more places. */
export const EFFORT = Number(process.env.TRAPDOOR_EFFORT ?? 1);
