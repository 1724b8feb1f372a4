/** A quick test, which spares every other name the cost of loading flows. */
export const looksLikeFlow = (target: string) => target.startsWith("flow-");
