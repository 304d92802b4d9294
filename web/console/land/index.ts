import { each } from "../../shared/dom";
import { pickAreas, tickAll } from "./area-picker";
import { drawArea } from "./drawing";
import { showScene } from "./scene";

export function startLandPages(): void {
  each("[data-scene]", showScene);
  each("[data-area-picker]", pickAreas);
  each("[data-ticks-all]", tickAll);
  each("[data-draws]", drawArea);
}
