import type { ReportProperties } from "../../shared/api-types";
import { text } from "../text";
import { Facts } from "../ui/Facts";

type Props = Pick<ReportProperties, "reference" | "address">;

/** A report's reference number and its address, if it has them. */
export function Reference({ reference, address }: Props): JSX.Element | null {
  if (!reference && !address) return null;
  return (
    <Facts
      facts={[
        [text.following.reference, reference?.toString()],
        [text.following.address, address],
      ]}
    />
  );
}
