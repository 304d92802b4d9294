import Synchronization

/// Limits the number of requests in flight, so that neither one person nor all visitors can keep others out.
package final class RequestSlots: Sendable {
    package enum Kind: Sendable {
        case plain
        /// A request whose body has yet to arrive, which takes as long as its client likes.
        case upload
        case export
    }

    /// A request counts as in flight until this object is released.
    package final class Admission: Sendable {
        private let slots: RequestSlots
        private let shares: [Share]

        fileprivate init(to slots: RequestSlots, using shares: [Share]) { (self.slots, self.shares) = (slots, shares) }

        deinit {
            slots.used.withLock { used in
                for share in shares { used[share] = used[share].flatMap { $0 > 1 ? $0 - 1 : nil } }
            }
        }
    }

    /// Some of the slots. A nil kind stands for all kinds.
    fileprivate enum Share: Hashable {
        case everyone(Kind?)
        case visitors(Kind?)
        case visitor(String, Kind)
        case member(String, Kind)
    }

    private let limit: Int
    private let used = Mutex<[Share: Int]>([:])

    init(limit: Int) { self.limit = limit }

    package var inFlightCount: Int { used.withLock { $0[.everyone(nil)] ?? 0 } }
    package var isFull: Bool { inFlightCount >= limit }

    /// Admits a request, or returns nil if a share that it needs is used up. Guests count by their address, because one
    /// person can become many.
    package func admit(_ kind: Kind, from caller: Caller) -> Admission? {
        let shares: [Share] =
            if let user = caller.user, !caller.isStrangerOrGuest {
                [.everyone(nil), .everyone(kind), .member(user.id.description, kind)]
            } else {
                [.everyone(nil), .everyone(kind), .visitors(nil), .visitors(kind), .visitor(caller.network, kind)]
            }
        let hasRoom = used.withLock { used in
            guard shares.allSatisfy({ used[$0, default: 0] < size(of: $0) }) else { return false }
            for share in shares { used[share, default: 0] += 1 }
            return true
        }
        return hasRoom ? Admission(to: self, using: shares) : nil
    }

    private func size(of share: Share) -> Int {
        func eighths(_ count: Int) -> Int { (limit * count + 7) / 8 }
        return switch share {
        case .visitors(nil): eighths(6)
        case .visitor(_, .plain), .member(_, .plain), .everyone(.upload): eighths(4)
        case .visitors(.upload): eighths(2)
        case .visitor(_, .upload), .member(_, .upload): eighths(1)
        case .member(_, .export): 8
        case .visitors(.export): 4
        case .visitor(_, .export): 2
        case .everyone, .visitors: limit
        }
    }
}
