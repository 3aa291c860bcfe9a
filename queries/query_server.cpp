#include "queries/query_server.h"

#include <absl/cleanup/cleanup.h>

#include <condition_variable>
#include <list>
#include <map>
#include <mutex>
#include <thread>

#include "engine/base/lines.h"
#include "render/review_json.h"

namespace ziggurat::queries {
namespace {

struct Job {
    std::shared_ptr<const Query> query;
    const Task* task;
    std::size_t bytes;        // Its share of the line.
    std::uint64_t clearings;  // How many clear_cache queries came before it.
    std::stop_source stop{};
};

// The tasks that wait or run. Any thread may call it.
class JobQueue {
  public:
    void add(const std::shared_ptr<const Query>& query, std::size_t bytes) {
        std::unique_lock lock(mutex_);
        if (query->clears_cache) ++clearings_;
        for (const Task& task : query->tasks) {
            waiting_.emplace(task.priority, Job{query, &task, bytes / query->tasks.size(), clearings_});
            waiting_bytes_ += bytes / query->tasks.size();
        }
        has_work_.notify_all();
        has_room_.wait(
            lock, [&] { return waiting_.size() < kMostWaitingTasks && waiting_bytes_ < kMostWaitingBytes; });
    }

    // Stops the running tasks, and returns those that will now never run.
    std::vector<Job> terminate(const Termination& termination) {
        const std::scoped_lock lock(mutex_);
        for (Job& job : running_) {
            if (termination.covers(job.query->id, *job.task)) job.stop.request_stop();
        }
        std::vector<Job> dropped;
        for (auto entry = waiting_.begin(); entry != waiting_.end();) {
            const auto here = entry++;
            if (termination.covers(here->second.query->id, *here->second.task))
                dropped.push_back(remove(here));
        }
        return dropped;
    }

    void close() {
        const std::scoped_lock lock(mutex_);
        closed_ = true;
        has_work_.notify_all();
    }

    // Waits for the most urgent task and runs it. False once the queue is closed and empty.
    bool run_next(const std::function<void(const Job&)>& run) {
        std::unique_lock lock(mutex_);
        has_work_.wait(lock, [&] { return closed_ || !waiting_.empty(); });
        if (waiting_.empty()) return false;
        const auto job = running_.insert(running_.end(), remove(waiting_.begin()));
        has_room_.notify_one();
        lock.unlock();
        run(*job);
        lock.lock();
        running_.erase(job);
        return true;
    }

  private:
    using Waiting = std::multimap<std::int64_t, Job, std::greater<>>;  // By priority, and then in order.

    Job remove(Waiting::iterator entry) {
        waiting_bytes_ -= entry->second.bytes;
        return std::move(waiting_.extract(entry).mapped());
    }

    std::mutex mutex_;
    std::condition_variable has_work_;
    std::condition_variable has_room_;
    Waiting waiting_;
    std::list<Job> running_;
    std::size_t waiting_bytes_ = 0;
    std::uint64_t clearings_ = 0;
    bool closed_ = false;
};

void work_through(JobQueue& queue, Engine& engine, const Sender& send) {
    std::uint64_t clearings = 0;
    const auto run = [&](const Job& job) {
        if (job.clearings > clearings) engine.clear();
        clearings = std::max(clearings, job.clearings);
        run_task(*job.query, *job.task, engine, job.stop.get_token(), send);
    };
    while (queue.run_next(run)) {
    }
}

void read_queries(std::istream& input, JobQueue& queue, const Defaults& defaults, const Sender& send) {
    LineReader reader(input);
    while (const std::optional<LineReader::Line> line = reader.next()) {
        if (line->too_long) {
            send({{"error", "the line is too long: the limit is 1 MiB"}});
            continue;
        }
        if (line->text.find_first_not_of(" \t\r") == std::string::npos) continue;
        const auto query = std::make_shared<const Query>(parse_query(line->text, defaults));
        for (const Json& reply : query->replies) send(reply);
        if (query->termination) {
            for (const Job& job : queue.terminate(*query->termination))
                send(no_results(*job.query, *job.task));
        }
        queue.add(query, line->text.size());
    }
}

}  // namespace

void serve(std::istream& input, std::ostream& output, std::span<const std::unique_ptr<Engine>> engines,
           const Defaults& defaults) {
    std::mutex writing;
    const Sender send = [&](const Json& reply) {
        const std::string line = one_line(reply) + "\n";
        const std::scoped_lock lock(writing);
        output << line << std::flush;
    };
    JobQueue queue;
    std::vector<std::jthread> workers;
    const absl::Cleanup close = [&] { queue.close(); };
    for (const std::unique_ptr<Engine>& engine : engines)
        workers.emplace_back(work_through, std::ref(queue), std::ref(*engine), std::cref(send));
    read_queries(input, queue, defaults, send);
}

}  // namespace ziggurat::queries
