// A worker loads a support file once for all its test files, so such a file cannot register `afterAll` as it loads.
const due = [];

/** Does `work` when the present test file ends. What was asked last is done first. */
export const afterFile = (work) => void due.push(work);

export async function cleanUp() {
  for (const work of due.splice(0).reverse()) await work();
}
