import Database
import Synchronization

/// Keeps reports in memory as columns, so that maps, counts, lists and dashboards can test a million in milliseconds.
///
/// It holds nothing that the database lacks, and every use first checks for changes there, so each server has its own.
/// Use it only in a read: a write that is rolled back would leave its reports here.
package final class BlockCache: Sendable {
    private let byteLimit: Int
    /// How many reports a block should have.
    let blockSize: Int
    private let lists = Mutex<[ReportGroup: (list: BlockList, lastUse: ContinuousClock.Instant)]>([:])

    init(byteLimit: Int, blockSize: Int = 4096) { (self.byteLimit, self.blockSize) = (byteLimit, blockSize) }

    package var byteCount: Int { lists.withLock { $0.values.reduce(0) { $0 + $1.list.byteCount } } }

    /// Returns a group's blocks, without those that have changed up to the reader's version.
    func list(of group: ReportGroup, at version: ReportsVersion, _ db: Connection) throws -> BlockList {
        let list = lists.withLock { lists in
            let list = lists[group]?.list ?? BlockList(of: group, at: version)
            lists[group] = (list, .now)
            return list
        }
        try list.catchUp(to: version, db)
        return list
    }

    /// Keeps a block. To make room, it drops the groups that were used longest ago, and then blocks of the same group.
    func keep(_ slot: BlockList.Slot, in list: BlockList) {
        list.keep(slot)
        guard byteCount > byteLimit else { return }
        lists.withLock { lists in
            var others = lists.filter { $0.value.list !== list }.sorted { $0.value.lastUse > $1.value.lastUse }
            var excess = others.reduce(list.byteCount - byteLimit) { $0 + $1.value.list.byteCount }
            while excess > 0, let (group, oldest) = others.popLast() {
                let size = oldest.list.byteCount
                if size <= excess { lists[group] = nil } else { oldest.list.shrink(to: size - excess) }
                excess -= size
            }
        }
        list.shrink(to: byteLimit)
    }
}
