import Foundation
import SystemSupport
import TrigpointCommon
import TrigpointServices

/// The metrics in Prometheus's text format.
struct PrometheusFormat {
    static let mediaType = "text/plain; version=0.0.4; charset=utf-8"

    private(set) var text = ""

    init(_ requestMetrics: RequestMetrics, _ healthMetrics: HealthMetrics, as caller: Caller) async throws {
        let (queues, space) = try await (healthMetrics.queues(as: caller), healthMetrics.diskUsage(as: caller))
        let (pages, openFiles) = try await onDiskThread {
            try (
                String(smallFile: "/proc/self/statm").split(separator: " "), FileSystem.names(in: "/proc/self/fd").count
            )
        }
        gauge("trigpoint_build_info", "The release.", [(["version": BuildInfo.version], 1)])
        add(requestMetrics)
        add(queues)
        gauge(
            "trigpoint_storage_bytes", "What the projects' originals and the database take up.",
            [(["kind": "originals"], space.originals), (["kind": "database"], space.database)])
        gauge("trigpoint_disk_free_bytes", "On the disk of this server's data folder.", [([:], space.free)])
        let resident = (pages.dropFirst().first.flatMap { Int($0) } ?? 0) * Int(getpagesize())
        gauge("process_resident_memory_bytes", "Without the workers that decode pictures.", [([:], resident)])
        gauge("process_open_fds", "Open files and sockets.", [([:], openFiles)])
    }

    private mutating func add(_ requestMetrics: RequestMetrics) {
        let past = requestMetrics.totalsByRoute.sorted { ($0.key.route, $0.key.method) < ($1.key.route, $1.key.method) }
        gauge(
            "trigpoint_requests_in_flight", "Requests under way on this server.", [([:], requestMetrics.inFlightCount)])
        begin("trigpoint_requests_total", "counter", "Requests that this server has answered.")
        for (kind, tally) in past {
            for (status, count) in tally.byStatus.sorted(by: <) {
                sample(
                    "trigpoint_requests_total", ["method": kind.method, "route": kind.route, "status": "\(status)"],
                    count)
            }
        }
        let name = "trigpoint_request_duration_seconds"
        begin(name, "histogram", "From a request's headers to those of its response.")
        for (kind, tally) in past {
            var total = 0
            for (bound, count) in zip(RequestMetrics.durationBuckets, tally.byDuration) {
                total += count
                sample(
                    "\(name)_bucket",
                    ["method": kind.method, "route": kind.route, "le": bound.isFinite ? "\(bound)" : "+Inf"], total)
            }
            sample("\(name)_sum", ["method": kind.method, "route": kind.route], tally.seconds)
            sample("\(name)_count", ["method": kind.method, "route": kind.route], total)
        }
    }

    /// Adds the job metrics. The totals cover all kinds of job, so that the series exist even when the queue is empty.
    private mutating func add(_ queues: [HealthMetrics.Queue]) {
        func total(_ count: (HealthMetrics.Queue) -> Int) -> Int { queues.map(count).reduce(0, +) }
        gauge(
            "trigpoint_jobs", "The queue's depth: jobs that are due, running or to be tried later, and given up.",
            [
                (["state": "waiting"], total(\.waiting)), (["state": "scheduled"], total(\.scheduled)),
                (["state": "given_up"], total(\.givenUp)),
            ])
        gauge("trigpoint_jobs_waiting", "Those that are due, by kind.", queues.map { (["kind": $0.kind], $0.waiting) })
        let age = queues.map(\.age).max() ?? .zero
        gauge(
            "trigpoint_jobs_oldest_age_seconds", "For how long the oldest has been due.",
            [([:], Int(age.components.seconds))])
    }

    private mutating func gauge(_ name: String, _ help: String, _ samples: [(KeyValuePairs<String, String>, Int)]) {
        begin(name, "gauge", help)
        for (labels, value) in samples { sample(name, labels, value) }
    }

    private mutating func begin(_ name: String, _ type: String, _ help: String) {
        text += "# HELP \(name) \(help)\n# TYPE \(name) \(type)\n"
    }

    /// No label's value comes from a user, so none needs escaping.
    private mutating func sample(_ name: String, _ labels: KeyValuePairs<String, String>, _ value: some Numeric) {
        let list = labels.map { "\($0)=\"\($1)\"" }.joined(separator: ",")
        text += "\(name)\(list.isEmpty ? "" : "{\(list)}") \(value)\n"
    }
}
