/// The steps that fill one sample project.
package struct SampleScript: Sendable {
    package static let all: [SampleScript] = [.jobSite, .inspection, .litter, .nearby, .campaign]

    let preset: String
    let name: String
    /// The project's description, which suggests what to try.
    let summary: String
    let script: @Sendable (SampleBuilder) async throws -> Void

    var slug: String { "sample-\(preset)" }
}
