/// What has happened in one sample project.
struct SampleStory: Sendable {
    static let all: [SampleStory] = [.jobSite, .inspection, .litter, .nearby, .campaign]

    let preset: String
    let name: String
    /// Says what to try.
    let summary: String
    let script: @Sendable (SampleStage) async throws -> Void

    var slug: String { "sample-\(preset)" }
}
