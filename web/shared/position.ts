/** A WGS 84 position, in degrees. */
export interface Position {
  latitude: number;
  longitude: number;
}
