import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointServices

struct NotificationTests {
    @Test func theInboxTellsOfCommentsAndFollowedPlacesWhileTheyLast() async throws {
        try await Site.nearby { site in
            let (ada, bo) = try await (site.join("ada"), site.join("bo"))
            let cafe = try await ada.addPlace("Café")
            for follower in [ada, bo] { try await follower.call("PUT", "\(project)/places/\(cafe.id)/follow") }
            let post = try await ada.publish("Cake") { $0.place = cafe.id }
            try await bo.comment("Yum", on: post)
            #expect(try await ada.inbox().items.map(\.text) == ["bo commented on “Cake”: “Yum”"])
            let news = try await bo.inbox()
            #expect(news.items.map(\.text) == ["New at Café: “Cake”"] && news.unreadCount == 1)
            #expect(try await bo.browser.get(news.items[0].url).status == 200)

            try await bo.call("POST", "\(api)/notifications/read")
            #expect(try await bo.inbox().unreadCount == 0)
            try await site.owner.call("POST", "\(post.path)/ruling", #"{"action":"remove"}"#)
            #expect(try await bo.inbox().items == [])
            #expect(try await ada.inbox().items.first?.text == "A reviewer has taken down “Cake”.")
        }
    }

    @Test func theInboxTellsOfTasksDecisionsAndStatuses() async throws {
        try await Site.with { site in
            let farmer = try await site.addMember(.contributor, named: "farmer")
            let (task, report) = try await (site.owner.assign(to: "farmer"), farmer.submit())
            try await site.owner.call("POST", "\(report.path)/reviews", #"{"action":"approve"}"#)
            try await site.owner.call("PATCH", report.path, #"{"status":"declined"}"#)
            let items = try await farmer.inbox().items
            #expect(
                items.map(\.kind) == [.status, .review, .task] && items[2].url == "/projects/fields/tasks/\(task.id)")
            try await site.owner.call("DELETE", "\(project)/members/farmer")
            #expect(try await farmer.inbox().items == [])
        }
    }

    @Test func pushesGoOnlyToKnownServicesAndThoseThatTheOperatorAllows() {
        let services = PushServices(allowed: ["push.example.org:8443"])
        let known = [
            "https://fcm.googleapis.com/fcm/send/a:b", "https://web.push.apple.com/Q", "http://push.example.org:8443/a",
        ]
        let others = [
            "http://fcm.googleapis.com/a", "https://fcm.googleapis.com.example.org/a", "https://notpush.apple.com/a",
            "https://fcm.googleapis.com@example.org/a", "https://fcm.googleapis.com:81/a", "https://push.example.org/a",
        ]
        #expect((known + others).filter { services.service(at: $0) != nil } == known)
    }
}
