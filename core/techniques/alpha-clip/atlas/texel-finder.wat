;; Finds the texels that one blob reaches. `npm run wasm` assembles this into texel-finder-code.ts.
;;
;; It walks the tree of runs. Each node hands its children only the planes that pass through its box, so a run's
;; texels meet two or three planes, and none where it lies wholly inside. All sums are in 64 bits, in the order that
;; plain code would take them, so every machine gives the same answer.
(module
  (memory (export "memory") 1)

  ;; Addresses of the texel map's arrays. The blob's box is the six numbers at address 0.
  (global $balls (export "balls") (mut i32) (i32.const 0))
  (global $runStarts (export "runStarts") (mut i32) (i32.const 0))
  (global $boxes (export "boxes") (mut i32) (i32.const 0))
  (global $links (export "links") (mut i32) (i32.const 0))
  ;; For each run, 64 bits: the texels that an earlier blob holds whole. For each node, a byte: all under it are held.
  (global $held (export "held") (mut i32) (i32.const 0))
  (global $finished (export "finished") (mut i32) (i32.const 0))
  ;; 1 to take each texel as its ball, and 0 to take it as its point.
  (global $radiusScale (export "radiusScale") (mut f32) (f32.const 0))
  ;; Where the next answer goes: twice the texel's place in the map, plus 1 if the blob holds it whole.
  (global $found (export "found") (mut i32) (i32.const 0))

  ;; The planes in play lie from $first to $end, 32 bytes each. Those for the node's children are written after them.
  (func $descend (export "descend") (param $node i32) (param $first i32) (param $end i32)
    (local $at i32) (local $kept i32) (local $second i32)
    (local $lowXY v128) (local $highXY v128) (local $middleXY v128) (local $halfXY v128)
    (local $normalXY v128) (local $heights v128) (local $reaches v128)
    (local $lowZ f64) (local $highZ f64) (local $middleZ f64) (local $halfZ f64)
    (local $normalZ f64) (local $height f64) (local $reach f64)

    (local.set $at (i32.add (global.get $boxes) (i32.mul (local.get $node) (i32.const 48))))
    (local.set $lowXY (v128.load (local.get $at)))
    (local.set $lowZ (f64.load offset=16 (local.get $at)))
    (local.set $highXY (v128.load offset=24 (local.get $at)))
    (local.set $highZ (f64.load offset=40 (local.get $at)))
    (if (i32.or
          (v128.any_true (v128.or
            (f64x2.gt (local.get $lowXY) (v128.load (i32.const 24)))
            (f64x2.lt (local.get $highXY) (v128.load (i32.const 0)))))
          (i32.or
            (f64.gt (local.get $lowZ) (f64.load (i32.const 40)))
            (f64.lt (local.get $highZ) (f64.load (i32.const 16)))))
      (then (return)))

    (local.set $middleXY (f64x2.mul (f64x2.add (local.get $lowXY) (local.get $highXY)) (v128.const f64x2 0.5 0.5)))
    (local.set $middleZ (f64.mul (f64.add (local.get $lowZ) (local.get $highZ)) (f64.const 0.5)))
    (local.set $halfXY (f64x2.sub (local.get $middleXY) (local.get $lowXY)))
    (local.set $halfZ (f64.sub (local.get $middleZ) (local.get $lowZ)))
    (local.set $kept (local.get $end))
    (block $sorted
      (loop $planes
        (br_if $sorted (i32.eq (local.get $first) (local.get $end)))
        (local.set $normalXY (v128.load (local.get $first)))
        (local.set $normalZ (f64.load offset=16 (local.get $first)))
        (local.set $heights (f64x2.mul (local.get $normalXY) (local.get $middleXY)))
        (local.set $reaches (f64x2.mul (f64x2.abs (local.get $normalXY)) (local.get $halfXY)))
        (local.set $height (f64.sub
          (f64.add
            (f64.add (f64x2.extract_lane 0 (local.get $heights)) (f64x2.extract_lane 1 (local.get $heights)))
            (f64.mul (local.get $normalZ) (local.get $middleZ)))
          (f64.load offset=24 (local.get $first))))
        (local.set $reach (f64.add
          (f64.add (f64x2.extract_lane 0 (local.get $reaches)) (f64x2.extract_lane 1 (local.get $reaches)))
          (f64.mul (f64.abs (local.get $normalZ)) (local.get $halfZ))))
        (if (f64.gt (local.get $height) (local.get $reach)) (then (return)))
        (v128.store (local.get $kept) (local.get $normalXY))
        (v128.store offset=16 (local.get $kept) (v128.load offset=16 (local.get $first)))
        (local.set $kept (i32.add (local.get $kept)
          (i32.shl (f64.ge (local.get $height) (f64.neg (local.get $reach))) (i32.const 5))))
        (local.set $first (i32.add (local.get $first) (i32.const 32)))
        (br $planes)))

    (local.set $at (i32.add (global.get $finished) (local.get $node)))
    (local.set $second (i32.load (i32.add (global.get $links) (i32.shl (local.get $node) (i32.const 2)))))
    (if (i32.lt_s (local.get $second) (i32.const 0))
      (then
        (i32.store8 (local.get $at)
          (call $searchRun (i32.xor (local.get $second) (i32.const -1)) (local.get $end) (local.get $kept)))
        (return)))
    (if (i32.eqz (i32.load8_u offset=1 (local.get $at)))
      (then (call $descend (i32.add (local.get $node) (i32.const 1)) (local.get $end) (local.get $kept))))
    (if (i32.eqz (i32.load8_u (i32.add (global.get $finished) (local.get $second))))
      (then (call $descend (local.get $second) (local.get $end) (local.get $kept))))
    (i32.store8 (local.get $at) (i32.and
      (i32.load8_u offset=1 (local.get $at))
      (i32.load8_u (i32.add (global.get $finished) (local.get $second))))))

  ;; Tests a run's open texels four at a time, as a near pair and a far pair. Says whether all are now held.
  (func $searchRun (param $run i32) (param $first i32) (param $end i32) (result i32)
    (local $start i32) (local $at i32) (local $heldAt i32) (local $plane i32) (local $out i32)
    (local $open i64) (local $left i64) (local $place i64) (local $reached i64) (local $within i64)
    (local $a v128) (local $b v128) (local $c v128) (local $d v128)
    (local $nearX v128) (local $nearY v128) (local $nearZ v128) (local $nearRadius v128) (local $nearTop v128)
    (local $farX v128) (local $farY v128) (local $farZ v128) (local $farRadius v128) (local $farTop v128)

    (local.set $at (i32.add (global.get $runStarts) (i32.shl (local.get $run) (i32.const 2))))
    (local.set $start (i32.load (local.get $at)))
    (local.set $heldAt (i32.add (global.get $held) (i32.shl (local.get $run) (i32.const 3))))
    ;; A bit for each of the run's 1 to 64 texels, less those that are held.
    (local.set $open (i64.xor
      (i64.shr_u (i64.const -1) (i64.extend_i32_s (i32.sub (local.get $start) (i32.load offset=4 (local.get $at)))))
      (i64.load (local.get $heldAt))))

    (local.set $left (local.get $open))
    (loop $fours
      ;; Texels past the run's end are tested too, and masked out afterwards.
      (local.set $place (i64.ctz (local.get $left)))
      (local.set $at (i32.add (global.get $balls)
        (i32.shl (i32.add (local.get $start) (i32.wrap_i64 (local.get $place))) (i32.const 4))))
      (local.set $a (v128.load (local.get $at)))
      (local.set $b (v128.load offset=16 (local.get $at)))
      (local.set $c (i8x16.shuffle 0 1 2 3 16 17 18 19 4 5 6 7 20 21 22 23 (local.get $a) (local.get $b)))
      (local.set $d (i8x16.shuffle 8 9 10 11 24 25 26 27 12 13 14 15 28 29 30 31 (local.get $a) (local.get $b)))
      (local.set $nearX (f64x2.promote_low_f32x4 (local.get $c)))
      (local.set $nearY (f64x2.promote_low_f32x4 (i8x16.shuffle 8 9 10 11 12 13 14 15 8 9 10 11 12 13 14 15 (local.get $c) (local.get $c))))
      (local.set $nearZ (f64x2.promote_low_f32x4 (local.get $d)))
      (local.set $nearRadius (f64x2.promote_low_f32x4 (f32x4.mul (f32x4.splat (global.get $radiusScale))
        (i8x16.shuffle 8 9 10 11 12 13 14 15 8 9 10 11 12 13 14 15 (local.get $d) (local.get $d)))))
      (local.set $a (v128.load offset=32 (local.get $at)))
      (local.set $b (v128.load offset=48 (local.get $at)))
      (local.set $c (i8x16.shuffle 0 1 2 3 16 17 18 19 4 5 6 7 20 21 22 23 (local.get $a) (local.get $b)))
      (local.set $d (i8x16.shuffle 8 9 10 11 24 25 26 27 12 13 14 15 28 29 30 31 (local.get $a) (local.get $b)))
      (local.set $farX (f64x2.promote_low_f32x4 (local.get $c)))
      (local.set $farY (f64x2.promote_low_f32x4 (i8x16.shuffle 8 9 10 11 12 13 14 15 8 9 10 11 12 13 14 15 (local.get $c) (local.get $c))))
      (local.set $farZ (f64x2.promote_low_f32x4 (local.get $d)))
      (local.set $farRadius (f64x2.promote_low_f32x4 (f32x4.mul (f32x4.splat (global.get $radiusScale))
        (i8x16.shuffle 8 9 10 11 12 13 14 15 8 9 10 11 12 13 14 15 (local.get $d) (local.get $d)))))

      ;; Each texel's greatest height over any of the planes.
      (local.set $nearTop (local.tee $farTop (v128.const f64x2 -inf -inf)))
      (local.set $plane (local.get $first))
      (block $measured
        (loop $planes
          (br_if $measured (i32.eq (local.get $plane) (local.get $end)))
          (local.set $a (v128.load64_splat (local.get $plane)))
          (local.set $b (v128.load64_splat offset=8 (local.get $plane)))
          (local.set $c (v128.load64_splat offset=16 (local.get $plane)))
          (local.set $d (v128.load64_splat offset=24 (local.get $plane)))
          (local.set $nearTop (f64x2.pmax (local.get $nearTop) (f64x2.sub
            (f64x2.add
              (f64x2.add (f64x2.mul (local.get $a) (local.get $nearX)) (f64x2.mul (local.get $b) (local.get $nearY)))
              (f64x2.mul (local.get $c) (local.get $nearZ)))
            (local.get $d))))
          (local.set $farTop (f64x2.pmax (local.get $farTop) (f64x2.sub
            (f64x2.add
              (f64x2.add (f64x2.mul (local.get $a) (local.get $farX)) (f64x2.mul (local.get $b) (local.get $farY)))
              (f64x2.mul (local.get $c) (local.get $farZ)))
            (local.get $d))))
          (local.set $plane (i32.add (local.get $plane) (i32.const 32)))
          (br $planes)))

      (local.set $reached (i64.or (local.get $reached) (i64.shl
        (i64.extend_i32_u (i32.or
          (i64x2.bitmask (f64x2.le (local.get $nearTop) (local.get $nearRadius)))
          (i32.shl (i64x2.bitmask (f64x2.le (local.get $farTop) (local.get $farRadius))) (i32.const 2))))
        (local.get $place))))
      (local.set $within (i64.or (local.get $within) (i64.shl
        (i64.extend_i32_u (i32.or
          (i64x2.bitmask (f64x2.le (local.get $nearTop) (f64x2.neg (local.get $nearRadius))))
          (i32.shl (i64x2.bitmask (f64x2.le (local.get $farTop) (f64x2.neg (local.get $farRadius)))) (i32.const 2))))
        (local.get $place))))
      (local.set $left (i64.and (local.get $left) (i64.shl (i64.const -16) (local.get $place))))
      (br_if $fours (i64.ne (local.get $left) (i64.const 0))))

    (local.set $reached (i64.and (local.get $reached) (local.get $open)))
    (local.set $within (i64.and (local.get $within) (local.get $open)))
    (local.set $out (global.get $found))
    (block $written
      (loop $answers
        (br_if $written (i64.eqz (local.get $reached)))
        (local.set $place (i64.ctz (local.get $reached)))
        (i32.store (local.get $out) (i32.or
          (i32.shl (i32.add (local.get $start) (i32.wrap_i64 (local.get $place))) (i32.const 1))
          (i32.and (i32.wrap_i64 (i64.shr_u (local.get $within) (local.get $place))) (i32.const 1))))
        (local.set $out (i32.add (local.get $out) (i32.const 4)))
        (local.set $reached (i64.and (local.get $reached) (i64.sub (local.get $reached) (i64.const 1))))
        (br $answers)))
    (global.set $found (local.get $out))
    (i64.store (local.get $heldAt) (i64.or (i64.load (local.get $heldAt)) (local.get $within)))
    (i64.eq (local.get $within) (local.get $open))))
