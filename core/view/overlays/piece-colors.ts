import { Color, SRGBColorSpace } from 'three';

/** The golden angle, in turns: each hue is far from the last several. */
const HUE_STEP = 0.381966;

/** For `setPartColors`: a colour for each part that sets it off from its neighbours. */
export function pieceColors(partCount: number): Uint8Array {
  const rgba = new Uint8Array(4 * partCount);
  const color = new Color();
  for (let part = 0; part < partCount; part++) {
    const hex = color.setHSL((part * HUE_STEP) % 1, 0.62, 0.42 + 0.09 * ((part * 3) % 4), SRGBColorSpace).getHex();
    rgba.set([hex >> 16, (hex >> 8) & 255, hex & 255, 235], 4 * part);
  }
  return rgba;
}
