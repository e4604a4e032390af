import { type Generation, generatorsInWorker } from "@farfield/client";

/** Only a page that was built with farfield-generate.wasm has them: see build.js. */
export function pageGenerators(): Generation | undefined {
  const script = document.getElementById("generators")?.textContent;
  if (!script) return undefined;
  let url: string | undefined;
  return generatorsInWorker(
    () =>
      new Worker((url ??= URL.createObjectURL(new Blob([script], { type: "text/javascript" })))),
  );
}
