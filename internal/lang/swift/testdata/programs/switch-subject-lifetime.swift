final class Job {
    let name: String
    init(_ name: String) { self.name = name }
    deinit { print("freed", name) }
}
enum State { case running(Job), paused(Job), idle }

final class Runner {
    var state = State.idle

    func stop() {
        switch state {
        case .running:
            state = .idle
            print("stopped")
        default:
            state = .idle
            print("reset")
        }
    }
    func cancel() {
        switch state {
        case .running, .paused:
            state = .idle
            print("cancelled")
        case .idle: break
        }
    }
}

let runner = Runner()
runner.state = .running(Job("a"))
runner.stop()
runner.state = .paused(Job("b"))
runner.stop()
runner.state = .paused(Job("c"))
runner.cancel()
switch (Job("d"), Job("e")) {
case (let first, _): print("has", first.name)
}
switch Job("f") as Any {
case is Job: print("a job")
default: break
}
