import { z } from 'zod';

// For the schemas of `Asset.data`. The annotations let an array lie on any sort of buffer.
export const floats: z.ZodType<Float32Array> = z.instanceof(Float32Array);
export const doubles: z.ZodType<Float64Array> = z.instanceof(Float64Array);
export const bytes: z.ZodType<Uint8Array> = z.instanceof(Uint8Array);
export const shorts: z.ZodType<Uint16Array> = z.instanceof(Uint16Array);
export const counts: z.ZodType<Uint32Array> = z.instanceof(Uint32Array);
export const integers: z.ZodType<Int32Array> = z.instanceof(Int32Array);
