package eventlog

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

// fail ends a task of stage 0 with an exception.
func (s *script) fail(class, description, stack string) {
	end, _ := json.Marshal(map[string]string{"Reason": "ExceptionFailure", "Class Name": class, "Description": description, "Full Stack Trace": stack})
	s.event("TaskEnd", `"Stage ID":0,"Task Info":{"Task ID":%d,"Index":%[1]d,"Executor ID":"1"},"Task End Reason":%s`, s.tasks, end)
	s.tasks++
}

func oneStage() *script {
	s := newScript()
	s.startJob(0, "", stageInfo(0, ""))
	s.submit(0)
	return s
}

func TestAFailureIsToldByItsRootCause(t *testing.T) {
	const traceback = "Traceback (most recent call last):\n"
	frames := strings.Repeat("  File \"pandas/core/frame.py\", line 1, in f\n    g()\n", 200)
	for want, text := range map[string]string{
		"Task failed while writing rows. Caused by: java.io.IOException: No space left on device": "Task failed while writing rows.\n" + strings.Repeat("\tat a.B.c(B.java:1)\n", 500) +
			"Caused by: a.Wrapper: outer\n\tat a.B\nCaused by: java.io.IOException: No space left on device\n\tat a.B\n\tSuppressed: x\n\tCaused by: a.Other\n",
		": ZeroDivisionError: division by zero": traceback + "  File \"a.py\"\nKeyError: 5\n\nDuring handling of the above exception, another exception occurred:\n\n" +
			traceback + "  File \"a.py\"\nZeroDivisionError: division by zero\n\n\tat a.B\n",
		": ValueError: far down": traceback + frames + "ValueError: far down\n",
		"TypeError: in a UDF":    "\n  An exception was thrown from the Python worker.\n" + traceback + frames + "TypeError: in a UDF\n",
	} {
		task, job := oneStage(), oneStage()
		description, _, _ := strings.Cut(text, "\n\tat")
		task.fail("a.Failure", description, "a.Failure: "+text)
		message, _ := json.Marshal("Job aborted: Task 0 failed 4 times, most recent failure: Lost task 0.3 in stage 0.0 (TID 3) (host executor 1): a.Failure: " + text)
		job.event("JobEnd", `"Job ID":0,"Job Result":{"Result":"JobFailed","Exception":{"Message":%s}}`, message)
		wantFindings(t, task.String(), want)
		wantFindings(t, job.String(), want)
	}
}

func TestFailuresAreGroupedByCause(t *testing.T) {
	s := oneStage()
	s.fail("java.io.IOException", "Broken pipe", "")
	s.fail("java.io.IOException", "Disk gone", "")
	for i := range 40 {
		s.fail("java.lang.OutOfMemoryError", fmt.Sprintf("Unable to acquire %d bytes", 1000+i), "")
	}
	wantNotes(t, s.String(), "In stage 0, 42 tasks failed, from 3 different causes.", "40 of those in stage 0 failed as task 2.0 did: it threw java.lang.OutOfMemoryError")
	wantFindings(t, s.String(), "Out of memory: stage 0 (count at A.scala:1): 40 tasks", "Broken pipe", "Disk gone")
}

func TestFailedFetchesCountAsFailures(t *testing.T) {
	wantNotes(t, recorded(t, lostExecutor), "In stage 1, 3 tasks failed, from 2 different causes.")
}

func TestLostOutputIsCountedByExecutor(t *testing.T) {
	s := oneStage()
	for _, reason := range []string{"Success", "Resubmitted"} {
		for id, executor := range []int{2, 1, 1} {
			s.event("TaskEnd", `"Stage ID":0,"Task Info":{"Task ID":%d,"Index":%[1]d,"Executor ID":"%d"},"Task End Reason":{"Reason":%q}`, id, executor, reason)
		}
	}
	wantNotes(t, s.String(), "3 finished tasks had to run again, as their output was lost: 2 with executor 1 and 1 with executor 2.")
}

func TestAnExecutorThatSparkGaveBackIsNoFinding(t *testing.T) {
	s := oneStage()
	s.task(0, 0, 1, "Success", "")
	s.event("ExecutorRemoved", `"Executor ID":"1","Removed Reason":"Executor killed by driver."`)
	wantFindings(t, s.String(), timeFinding)
}

func TestAStageThatFailsOnItsRetryIsNoLongerCompleted(t *testing.T) {
	s := oneStage()
	s.complete(0, 10)
	s.event("StageSubmitted", `"Stage Info":{"Stage ID":0,"Stage Attempt ID":1,"Submission Time":1}`)
	s.event("StageCompleted", `"Stage Info":{"Stage ID":0,"Stage Attempt ID":1,"Submission Time":1,"Failure Reason":"no"}`)
	if job := (folder{"log": s.String()}).mustRead(t).Summary.Jobs[0]; job.CompletedStages != 0 || job.FailedStages != 1 {
		t.Errorf("got %+v", job)
	}
}
