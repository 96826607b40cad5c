//! Relaxing a move for a line of states at once: a load, an addition and a masked minimum.

use fearless_simd::prelude::*;
use fearless_simd::{Level, SimdIntElement, dispatch, i32x16, i64x8, u16x32};

use super::layout::{LANES, LINES};
use super::plan::{Crossing, Pass, Plan, Relaxation};

/// For each line of a tile, a bit for each lane.
pub(super) type LaneMasks = [u32; LINES];

/// The integer that holds one cost.
pub(crate) trait Lane: SimdIntElement + Into<i64> {
    /// No cost is more than this, so that the sum of two does not wrap.
    const MAX: u64 = (1 << (Self::BITS - 2)) - 1;
    type Vector<S: Simd>: SimdInt<S, Element = Self>;
    fn of(cost: u64) -> Self;
    #[inline(always)]
    fn get(self) -> u64 {
        self.into() as u64
    }
}

impl Lane for u16 {
    const MAX: u64 = (1 << 15) - 1;
    type Vector<S: Simd> = u16x32<S>;
    #[inline(always)]
    fn of(cost: u64) -> Self {
        cost as Self
    }
}

impl Lane for i32 {
    type Vector<S: Simd> = i32x16<S>;
    #[inline(always)]
    fn of(cost: u64) -> Self {
        cost as Self
    }
}

impl Lane for i64 {
    type Vector<S: Simd> = i64x8<S>;
    #[inline(always)]
    fn of(cost: u64) -> Self {
        cost as Self
    }
}

/// The most vectors in a line.
const PARTS: usize = LANES / 8;

/// The costs of all tiles, with a vector to spare at either end.
pub(super) struct Kernel<'a, L> {
    pub(super) level: Level,
    pub(super) plan: &'a Plan,
    pub(super) costs: &'a mut [L],
}

/// One tile: where its costs begin, and its masks.
pub(super) type TileView<'a> = (usize, &'a [LaneMasks]);

impl<L: Lane> Kernel<'_, L> {
    /// Runs a pass over the `dirty` lines of a tile, and over those that its changes make dirty.
    /// Returns the lines that changed.
    pub(super) fn pass(&mut self, pass: &Pass, tile: TileView<'_>, dirty: u64) -> u64 {
        dispatch!(self.level, simd => match (self.plan.priced.is_empty(), self.plan.scale.shift) {
            (true, 0) => self.pass_with::<_, false, false>(simd, pass, tile, dirty),
            (true, _) => self.pass_with::<_, false, true>(simd, pass, tile, dirty),
            (false, _) => self.pass_with::<_, true, true>(simd, pass, tile, dirty),
        })
    }

    /// Relaxes a crossing from the tile that begins at `from` into some `lines` of another. Returns
    /// the lines that changed, and the least of the new costs or else [`Lane::MAX`].
    pub(super) fn cross(
        &mut self,
        crossing: &Crossing,
        from: usize,
        to: TileView<'_>,
        lines: u64,
    ) -> (u64, L) {
        dispatch!(self.level, simd => self.cross_with(simd, crossing, from, to, lines))
    }

    #[inline(always)]
    fn pass_with<S: Simd, const IS_WEIGHTED: bool, const HAS_TAGS: bool>(
        &mut self,
        simd: S,
        pass: &Pass,
        (start, masks): TileView<'_>,
        dirty: u64,
    ) -> u64 {
        let (costs, stride) = (&mut *self.costs, self.plan.stride);
        let untagged = L::Vector::<S>::splat(simd, L::of(!0 << self.plan.scale.shift));
        let masks = &masks[pass.first_mask..][..pass.relaxations.len()];
        // From here on, bits are in the order of the pass.
        let (mut dirty, flip) =
            if pass.is_rising { (dirty, 0) } else { (dirty.reverse_bits(), LINES - 1) };
        let (mut done, mut changed) = (0, 0);
        // With few poses, a store in vain holds up the next line's shifted loads. With many, asking
        // whether it is in vain takes longer.
        let always_stores = pass.targets.len() > 2;
        // Branches find the next line. Computing it would make each line wait for the one before.
        while dirty != 0 {
            if dirty & 1 != 0 {
                let line = (done ^ flip) % LINES;
                let base = start + line * stride;
                let mut is_lowered = false;
                for (target, range) in &pass.targets {
                    let steps = (&pass.relaxations[range.clone()], &masks[range.clone()]);
                    let (new, lowers) = relax::<_, L, IS_WEIGHTED, HAS_TAGS>(
                        simd,
                        costs,
                        (base, line),
                        *target,
                        steps,
                        untagged,
                    );
                    is_lowered |= lowers;
                    if always_stores || lowers {
                        let (old, width) =
                            (&mut costs[base + target..][..LANES], L::Vector::<S>::LEN);
                        for (part, new) in new[..LANES / width].iter().enumerate() {
                            new.store_slice(&mut old[part * width..][..width]);
                        }
                    }
                }
                if is_lowered {
                    changed |= 1 << line;
                    dirty |= pass.spans & !0 >> done;
                }
            }
            (dirty, done) = (dirty >> 1, done + 1);
        }
        changed
    }

    #[inline(always)]
    fn cross_with<S: Simd>(
        &mut self,
        simd: S,
        crossing: &Crossing,
        from: usize,
        (to, masks): TileView<'_>,
        lines: u64,
    ) -> (u64, L) {
        let (costs, stride, masks) = (&mut *self.costs, self.plan.stride, &masks[crossing.mask]);
        let (width, step, is_weighted) =
            (L::Native::<S>::LEN, &crossing.relaxation, !self.plan.priced.is_empty());
        let (source, target) = (from.wrapping_add_signed(step.source), to + crossing.target);
        let prices =
            if crossing.pays_at_source { from } else { to }.wrapping_add_signed(step.prices);
        let [own, mut least, untagged] = [step.cost, L::MAX, !0 << self.plan.scale.shift]
            .map(|cost| L::Native::<S>::splat(simd, L::of(cost)));
        let mut changed = 0;
        // Most crossings land only in the first lanes or the last.
        let first = crossing.lanes.trailing_zeros() as usize / width * width;
        for lane in (first..(u32::BITS - crossing.lanes.leading_zeros()) as usize).step_by(width) {
            let mut left = lines;
            while left != 0 {
                let line = left.trailing_zeros() as usize % LINES;
                left &= left - 1;
                let at = |place: usize| place.wrapping_add(line * stride + lane);
                let cost = if is_weighted {
                    own + load::<_, L::Native<S>>(simd, costs, at(prices))
                } else {
                    own
                };
                let old: L::Native<S> = load(simd, costs, at(target));
                let new = cost + (load::<_, L::Native<S>>(simd, costs, at(source)) & untagged);
                let legal = u64::from(masks[line] & crossing.lanes) >> lane;
                let lowered = new.simd_lt(old & untagged) & mask::<_, L::Native<S>>(simd, legal);
                lowered.select(new, old).store_slice(&mut costs[at(target)..][..width]);
                least = lowered.select(new.min(least), least);
                changed |= u64::from(lowered.any_true()) << line;
            }
        }
        (changed, least.reduce_min())
    }
}

/// The costs of one pose in the line that begins at `base` after some steps, and whether any fell.
///
/// A state keeps its tag unless its cost falls, so that moves which cost nothing make no cycle.
#[inline(always)]
fn relax<S: Simd, L: Lane, const IS_WEIGHTED: bool, const HAS_TAGS: bool>(
    simd: S,
    costs: &[L],
    (base, line): (usize, usize),
    target: usize,
    (steps, masks): (&[Relaxation], &[LaneMasks]),
    untagged: L::Vector<S>,
) -> ([L::Vector<S>; PARTS], bool) {
    let (width, parts) = (L::Vector::<S>::LEN, LANES / L::Vector::<S>::LEN);
    // A source outside the tile is masked out, so anything will do in its place.
    let last = costs.len().checked_sub(LANES).expect("there are vectors to spare");
    let lanes_at = |place: isize| &costs[base.wrapping_add_signed(place).min(last)..][..LANES];
    let old = lanes_at(target as isize);
    let mut new: [L::Vector<S>; PARTS] = [load(simd, old, 0); PARTS];
    for (part, new) in new[..parts].iter_mut().enumerate() {
        *new = load(simd, old, part * width);
    }
    for (step, masks) in steps.iter().zip(masks) {
        let (source, legal) = (lanes_at(step.source), u64::from(masks[line]));
        for (part, new) in new[..parts].iter_mut().enumerate() {
            let mut from: L::Vector<S> = load(simd, source, part * width);
            if HAS_TAGS {
                from &= untagged;
            }
            if IS_WEIGHTED {
                from += load::<_, L::Vector<S>>(simd, lanes_at(step.prices), part * width);
            }
            let sum = from + L::Vector::<S>::splat(simd, L::of(step.cost));
            *new =
                mask::<_, L::Vector<S>>(simd, legal >> (part * width)).select(sum.min(*new), *new);
        }
    }
    let mut lowered = mask::<_, L::Vector<S>>(simd, 0);
    for (part, new) in new[..parts].iter_mut().enumerate() {
        let old: L::Vector<S> = load(simd, old, part * width);
        let fell = new.simd_lt(if HAS_TAGS { old & untagged } else { old });
        if HAS_TAGS {
            *new = fell.select(*new, old);
        }
        lowered |= fell;
    }
    (new, lowered.any_true())
}

#[inline(always)]
fn load<S: Simd, V: SimdBase<S>>(simd: S, costs: &[V::Element], first: usize) -> V {
    V::from_slice(simd, &costs[first..][..V::LEN])
}

#[inline(always)]
fn mask<S: Simd, V: SimdBase<S>>(simd: S, bits: u64) -> V::Mask {
    V::Mask::from_bitmask(simd, bits)
}
