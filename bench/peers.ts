/** Whether the other libraries are measured too. Plain DOM always is. */
export const WITH_PEERS = process.env.BENCH_PEERS !== "0";
