/// Threads for tasks that compute a lot, which would otherwise make every other task wait for Swift's cooperative
/// pool. Use it with `withTaskExecutorPreference`.
public final class TaskThreads: TaskExecutor {
    private let pool: BlockingPool<Void>

    public init(label: String, count: Int) { pool = BlockingPool(label: label, threads: count) }

    public func enqueue(_ job: consuming ExecutorJob) {
        let job = UnownedJob(job)
        pool.start { job.runSynchronously(on: self.asUnownedTaskExecutor()) }
    }
}
