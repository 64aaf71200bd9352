package main

import (
	"fmt"
	"strings"

	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/scheduler"
	"github.com/stagewalk/stagewalk/core/threads"
)

func (e schedulerEvent) properties() threads.Properties {
	properties := threads.Properties{threads.TagsKey: strings.Join(e.Tags, ",")}
	if e.Group != nil {
		properties[threads.GroupKey] = *e.Group
	}
	return properties
}

// cancel posts the request that an event names.
func (p *schedulerPlayer) cancel(event schedulerEvent) error {
	request := rdd.Cancellation{Kind: rdd.CancelKind(event.Op), Name: event.Tag, ID: -1}
	if event.Group != nil {
		request.Name = *event.Group
	}
	if event.FutureJobs {
		request.Kind = rdd.CancelGroupAndFuture
	}
	for _, stage := range p.history.Stages {
		if p.stageName(stage.ID) == event.Stage {
			request.ID = stage.ID
		}
	}
	if request.Kind == rdd.CancelStage && request.ID < 0 {
		return fmt.Errorf("there never was a stage %s", event.Stage)
	}
	p.dag.Post(scheduler.CancelRequest{Cancellation: request})
	return nil
}
