import Database
import Synchronization
import TrigpointAPI

/// The cached blocks of one group of reports. Their ranges of cells cover the globe, and are only ever cut smaller.
///
/// Each reader has its own snapshot of the database. A reader with a newer one than the list first drops the blocks
/// that have changed. A reader with an older one gets only the blocks that were already there in its snapshot.
final class BlockList: Sendable {
    struct Slot: Sendable {
        var cells: ClosedRange<Int64>
        var block: ReportBlock?
        /// The block's reports are as they were at this version.
        var loadedAt: ReportsVersion?
    }

    private struct State {
        var version: ReportsVersion
        var slots = BlockList.allCells.map { Slot(cells: $0) }
        var byteCount = 0

        func index(ofCell cell: Int64) -> Int {
            var (low, high) = (0, slots.count - 1)
            while low < high {
                let middle = (low + high) / 2
                if slots[middle].cells.upperBound < cell { low = middle + 1 } else { high = middle }
            }
            return low
        }

        mutating func set(_ block: ReportBlock?, loadedAt: ReportsVersion? = nil, at index: Int) {
            byteCount += (block?.byteCount ?? 0) - (slots[index].block?.byteCount ?? 0)
            (slots[index].block, slots[index].loadedAt) = (block, loadedAt)
        }
    }

    static let unlocatedCells = ReportPositions.noCell...ReportPositions.noCell
    static let allCells = [unlocatedCells, CellGrid(level: 0).keys(in: 0)]

    let group: ReportGroup
    private let state: Mutex<State>

    init(of group: ReportGroup, at version: ReportsVersion) {
        self.group = group
        state = Mutex(State(version: version))
    }

    var byteCount: Int { state.withLock { $0.byteCount + $0.slots.count * MemoryLayout<Slot>.stride } }

    /// Drops the blocks whose reports have changed up to the reader's version.
    func catchUp(to version: ReportsVersion, _ db: Connection) throws {
        let known = state.withLock(\.version)
        guard known < version else { return }
        let changes = try ReportChanges(to: group, since: known, until: version, db)
        state.withLock { state in
            guard state.version < version else { return }
            state.version = version
            for cell in changes?.cells ?? [] { state.set(nil, at: state.index(ofCell: cell)) }
            for index in state.slots.indices {
                guard let block = state.slots[index].block, changes?.touch(block) ?? true else { continue }
                state.set(nil, at: index)
            }
        }
    }

    /// Returns the slot that holds a cell, with its block if that is right for the reader's version.
    func slot(ofCell cell: Int64, at version: ReportsVersion) -> Slot {
        let slot = state.withLock { $0.slots[$0.index(ofCell: cell)] }
        return slot.loadedAt.map { $0 <= version } == true ? slot : Slot(cells: slot.cells)
    }

    /// Cuts a slot into smaller ones, unless another reader has done so.
    func cut(_ cells: ClosedRange<Int64>, at cuts: [Int64]) {
        state.withLock { state in
            let index = state.index(ofCell: cells.lowerBound)
            guard state.slots[index].cells == cells else { return }
            state.set(nil, at: index)
            let pieces = zip([cells.lowerBound] + cuts, cuts + [cells.upperBound + 1]).map { Slot(cells: $0...$1 - 1) }
            state.slots.replaceSubrange(index...index, with: pieces)
        }
    }

    /// Keeps a block that was read or extended, unless its reports may have changed meanwhile.
    func keep(_ slot: Slot) {
        state.withLock { state in
            let index = state.index(ofCell: slot.cells.lowerBound)
            let kept = state.slots[index]
            guard kept.cells == slot.cells, slot.loadedAt == kept.loadedAt ?? state.version else { return }
            state.set(slot.block, loadedAt: slot.loadedAt, at: index)
        }
    }

    /// Drops blocks at random until the rest fit. Dropping the oldest would keep nothing for a repeated scan of a
    /// project that does not fit.
    func shrink(to limit: Int) {
        state.withLock { state in
            guard state.byteCount > limit else { return }
            for index in state.slots.indices.shuffled() where state.byteCount > limit { state.set(nil, at: index) }
        }
    }
}
