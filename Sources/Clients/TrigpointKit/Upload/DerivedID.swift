import Cryptography

extension Report.ID {
    /// The id under which one user sends one photo to one project, on any machine and any day.
    ///
    /// The recipe must never change: every photo that was sent with the old one would be added a second time.
    package init(project: Project.ID, user: User.ID, photo: SHA256Digest) {
        self.init(sha256: SHA256Digest(of: "trigpoint report \(project) \(user) \(photo)").bytes)
    }
}
