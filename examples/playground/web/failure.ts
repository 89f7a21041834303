import { byId, element } from "./dom.js";

/** Puts an explanation in place of the scene, with the error itself folded away. */
export function showFailure(title: string, advice: string, cause: unknown): void {
  const retry = element("button", { type: "button" }, "Try again");
  retry.addEventListener("click", () => {
    location.reload();
  });
  byId("failure").replaceChildren(
    element("h2", {}, title),
    element("p", {}, advice),
    retry,
    element("details", {}, element("summary", {}, "Details"), String(cause)),
  );
}

export function clearFailure(): void {
  byId("failure").replaceChildren();
}
