import TrigpointAPI

@testable import TrigpointCommon
@testable import TrigpointPages

extension Rule {
    private static let triangle = #"{"type":"Polygon","coordinates":[[[4,52],[4.01,52],[4.01,52.01]]]}"#
    private static let tasks = "name,assignee\nGate,author"
    private static let orbit = """
        BEIDOU
        1 00001U 26001A   26001.00000000  .00000000  00000+0  00000+0 0  9997
        2 00001   0.0000   0.0000 0000000   0.0000 100.6609  1.00270000    16
        """

    static let inspection: [Rule] = [
        .api(API.tasks, .members),
        .api(API.task, .membersButOtherContributors),
        .api(API.taskSteps, .membersButOtherContributors),
        .api(API.createTask, .reviewers, #"{"name":"Gate","assignee":"author"}"#),
        .api(API.createAreaTasks, .reviewers, #"{"task":{"name":"Gate","assignee":"author"},"areas":["{area}"]}"#),
        .api(API.importTasks, .reviewers, tasks),
        .api(API.changeTasks, .reviewers, #"{"action":"remind","tasks":[{"id":"{task}"}]}"#),
        .page(Pages.tasks, .reviewers, form: "action=remind&task.{task}=1"),
        .api(API.editTask, .reviewers, #"{"name":"Wall"}"#),
        .api(API.takeTaskStep, .itsAssignee, #"{"step":"provide"}"#),
        .api(API.takeTaskStep, .decidersOfATask, #"{"step":"withdraw"}"#),
        .api(API.findings, .reviewers), .api(API.pathFindings, .reviewers),
        .page(Pages.tasks, .members),
        .page(Pages.task, .membersButOtherContributors),
        .page(Pages.task, .itsAssignee, form: "step=provide"),
        .page(Pages.newTask, .reviewers),
        .page(Pages.newTask, .reviewers, form: "name=Gate&assignee=author"),
        .page(Pages.editTask, .reviewers),
        .page(Pages.editTask, .reviewers, form: "name=Wall&assignee=author"),
        .page(Pages.importTasks, .reviewers),
        .page(Pages.importTasks, .reviewers, form: "file=name,assignee%0AGate,author"),

        .api(API.areas, .readers),
        .api(API.area, .readers),
        .api(API.putArea, .reviewers, #"{"name":"A","geometry":\#(triangle)}"#, at: "\(project)/areas/{unique}"),
        .api(API.importAreas, .reviewers, triangle),
        .api(API.editArea, .reviewers, #"{"name":"B"}"#),
        .api(API.deleteArea, .reviewers),
        .page(Pages.areas, .readers),
        .page(Pages.area, .readers),
        .page(Pages.area, .reviewers, form: "name=B"),
        .page(Pages.deleteArea, .reviewers, form: ""),
        .page(Pages.drawArea, .reviewers),
        .page(Pages.drawArea, .reviewers, form: "id={unique}&name=A&geometry=52,4%0A52,4.01%0A52.01,4"),
        .page(Pages.importAreas, .reviewers),
        .page(Pages.importAreas, .reviewers, form: "file=\(triangle)"),

        .api(API.paths, .members),
        .api(API.path, .membersButOtherContributors),
        .api(API.pathFile, .membersButOtherContributors),
        .api(
            API.putPath, .contributors, #"{"points":[{"latitude":1,"longitude":2,"time":"2026-05-31T14:30:00Z"}]}"#,
            at: "\(project)/paths/{unique}"),
        .page(Pages.paths, .members),
        .page(Pages.path, .membersButOtherContributors),

        .api(API.export, .members, at: "\(project)/export?format=pdf&q=nothing"),
        .api(API.export, .reviewers, at: "\(project)/export?format=evidence&reports={id}"),
        .api(API.evidenceKey, .anyone),
        .api(API.serverTime, .anyone),
        .page(Pages.verifier, .anyone),
        .page(Pages.savedVerifier, .anyone),
        .api(API.orbits, .signedIn),
        .api(API.addOrbits, .admins, orbit),
        .page(Pages.orbits, .admins),
        .page(Pages.orbits, .admins, form: "file=\(orbit.replacing("+", with: "%2B").replacing("\n", with: "%0A"))"),
    ]
}
