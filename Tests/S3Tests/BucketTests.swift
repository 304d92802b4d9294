import HTTPServer
import S3
import Synchronization
import Testing

struct BucketTests {
    /// Deletes an object at a service that first answers with the given statuses, and then with 204.
    private func remove(after statuses: [Int]) async throws -> (succeeded: Bool, requests: Int) {
        let requests = Mutex(0)
        let listener = try Listener(host: "127.0.0.1", port: 0)
        let daemon = try HTTPDaemon(listener: listener, tls: nil, timeout: .seconds(60)) { _ in
            let number = requests.withLock { count in
                count += 1
                return count
            }
            return Response(status: number <= statuses.count ? statuses[number - 1] : 204)
        }
        let address = try BucketAddress(
            url: "s3://photos?endpoint=http://127.0.0.1:\(listener.port)",
            environment: ["AWS_ACCESS_KEY_ID": "key", "AWS_SECRET_ACCESS_KEY": "secret"])
        let succeeded = (try? await Bucket(address).remove("photo")) != nil
        await daemon.stop(grace: .zero)
        return (succeeded, requests.withLock { $0 })
    }

    @Test func aServiceErrorIsRetriedThreeTimes() async throws {
        #expect(try await remove(after: [500, 503, 429]) == (true, 4))
        #expect(try await remove(after: [500, 500, 500, 500]) == (false, 4))
    }

    @Test func aRefusalIsNotRetried() async throws {
        #expect(try await remove(after: [403]) == (false, 1))
    }
}
