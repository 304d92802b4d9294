import Database
import TrigpointAPI
import TrigpointCommon

// A task has its own copy of its assignee's reference and enrolled name. A decision must still say whom it is about
// after that person has left the project, or has given their account another name.

extension TaskQueries {
    /// A condition on `tasks`: that the assignee is still a member.
    static let hasMember: SQL =
        "EXISTS (SELECT 1 FROM members WHERE members.project_key = tasks.project_key AND user_id = assignee_id)"

    /// Returns an expression for where news of tasks is mailed, for a row of `users`. It is null if they get none.
    static func mailAddress(in project: ProjectKey) -> SQL {
        """
        CASE WHEN deactivated_at IS NULL AND (wants_task_mail = 1 OR notification_mail = \(NotificationChannels.MailState.on))
        THEN (SELECT COALESCE(users.email, enrolled_email) FROM members WHERE members.project_key = \(project) AND user_id = users.id) END
        """
    }

    /// Copies the enrolment to the tasks that meet a condition, and indexes them.
    func copyEnrolment(where condition: SQL) throws {
        try db.run(
            """
            UPDATE tasks SET (assignee_reference, assignee_name) = (
                SELECT members.reference, enrolled_name FROM members
                WHERE members.project_key = tasks.project_key AND user_id = assignee_id)
            WHERE \(condition)
            """)
        try index(where: condition)
    }

    /// Returns a condition for the tasks that still tell something about their assignee.
    static func tellsOfAssignee(_ erasure: PersonErasure) -> SQL {
        let names: SQL = "COALESCE(assignee_reference, assignee_name) IS NOT NULL"
        return erasure.includesTaskAnswers
            ? "(\(names) OR note <> '' OR attributes <> '{}' OR finding_summary IS NOT NULL)" : names
    }

    func forgetAssignee(where condition: SQL, _ erasure: PersonErasure) throws {
        let answer: SQL =
            erasure.includesTaskAnswers
            ? ", note = '', attributes = '{}', finding_rank = \(FindingRank.unchecked), finding_summary = NULL" : ""
        let keys: [TaskKey] = try db.values(
            "UPDATE tasks SET assignee_reference = NULL, assignee_name = NULL\(answer) WHERE \(condition) RETURNING key"
        )
        for key in keys { try index(where: "key = \(key)") }
    }
}
