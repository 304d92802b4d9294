/// Facts about this build of the program.
package enum BuildInfo {
    package static let version = "0.2.0"
}
