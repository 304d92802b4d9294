import { create } from "../shared/dom";
import { say } from "../shared/say";

export function showError(error: Error): void {
  document.querySelector(".toast")?.remove();
  const toast = create("p", { className: "toast" }, `${error.message} ${say("What you see may be out of date.")}`);
  toast.setAttribute("role", "alert");
  document.body.append(toast);
}
