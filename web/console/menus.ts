/** Closes a menu on Escape, and when something outside it is clicked. */
export function closeWhenLeft(menu: HTMLElement): void {
  addEventListener(
    "click",
    ({ target }) => target instanceof Node && !menu.contains(target) && menu.removeAttribute("open"),
  );
  menu.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    menu.removeAttribute("open");
    menu.querySelector("summary")?.focus();
  });
}
