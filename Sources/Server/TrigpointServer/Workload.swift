import Database
import Foundation
import HTTPBody
import HTTPServer
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

/// What one request may use of the server: its slot, its share of the database's readers, and its threads.
struct Workload: Sendable {
    /// The largest body that may arrive before its request has a slot. Signing in needs far less.
    private static let smallBodyBytes = 16_384
    private static let visitorsExports = TaskThreads(label: "exports.visitors", count: 1)
    private static let membersExports = TaskThreads(
        label: "exports.members", count: ProcessInfo.processInfo.activeProcessorCount)

    private var admission: RequestSlots.Admission?
    private var ticket: ReadTicket?
    private var threads: TaskThreads?

    /// Returns a workload that needs no slot and is never refused, for authenticating and for health checks.
    static func essential(for caller: Caller, limits: ReadLimits) -> Workload {
        let party = ReadTicket.Party(caller.network, isVisitor: true, purpose: .changing)
        return Workload(ticket: ReadTicket(for: party, topic: "", limits: limits) { false })
    }

    /// Admits a request, or throws `Problem.overloaded`.
    static func admitting(
        _ request: Request, to route: Route?, from caller: Caller, slots: RequestSlots, limits: ReadLimits
    ) async throws -> Workload {
        let (isExport, length) = (route?.isExport == true, request.body.declaredLength)
        var admission = slots.admit(isExport ? .export : length == 0 ? .plain : .upload, from: caller)
        // Slow uploads must not block signing in, even from their own address. A body that has arrived is no upload.
        if admission == nil, !isExport, let length, (1...smallBodyBytes).contains(length) {
            try await request.waitForBody()
            admission = slots.admit(.plain, from: caller)
        }
        guard admission != nil else { throw Problem.overloaded }

        let isVisitor = caller.isStrangerOrGuest
        let party = ReadTicket.Party(
            caller.user?.id.description ?? caller.network, isVisitor: isVisitor,
            purpose: isExport ? .exporting : route?.method.changesState == true ? .changing : .viewing)
        return Workload(
            admission: admission,
            ticket: ReadTicket(for: party, topic: request.path, limits: limits) { request.hasClientLeft },
            threads: isExport ? (isVisitor ? visitorsExports : membersExports) : nil)
    }

    func run<Value: Sendable>(_ work: () async throws -> Value) async throws -> Value {
        defer { withExtendedLifetime(admission) {} }
        return try await ReadTicket.$current.withValue(ticket) {
            try await withTaskExecutorPreference(threads, operation: work)
        }
    }
}
