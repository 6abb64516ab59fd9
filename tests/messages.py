"""Bus messages for tests: a minimal, a complete and a malformed payload for each incoming topic."""

import uuid

from jsonschema import Draft202012Validator

from demeanor._policy.schemas import schema

REQUEST, RESPONSE = "llm.prompt.conditioning.request", "llm.prompt.conditioning.response"
STATE = "personality.state.current"


def envelope(topic, payload, **metadata):
    known = {"message_id": uuid.uuid4().hex, "timestamp": "2031-03-04T05:06:07Z", "source": "test", "version": "1.0"}
    return {"metadata": {**known, "message_type": topic, **metadata}, "payload": payload}


def request(text="What is the capital of Peru?", conversation="c", **more):
    return envelope(REQUEST, {"request_id": "r", "conversation_id": conversation, "user_message": text, **more})


def validated(envelopes):
    for each in envelopes:
        Draft202012Validator(schema("bus/envelope")).validate(each)
        Draft202012Validator(schema(f"bus/{each['metadata']['message_type']}")).validate(each["payload"])
    return envelopes


def adjustment(trait, direction="increase", magnitude=0.02):
    directives = {"self": {"trait_adjustments": [{"trait": trait, "direction": direction, "magnitude": magnitude}]}}
    return {"learning_event_id": "l", "learning_type": "review", "module_learning_directives": directives}


MINIMAL = {
    "conversation.context": {"conversation_id": "c", "current_context": {}},
    REQUEST: {"request_id": "r", "user_message": ""},
    "crisis.detection": {"crisis_id": "k", "crisis_type": "of_a_new_kind"},
    "user.interaction.history": {},
    "memory.consolidation": {},
    "user.feedback": {},
    "llm.conversation.events": {"conversation_id": "c"},
    "learning.coordination": {"learning_event_id": "l"},
    "emotion.state.current": {"primary_emotion": {}},
    "agency.goals.current": {"active_goals": []},
    "agency.initiative": {"initiative_id": "i", "initiative_type": "reminder"},
    "expression.coordination": {"coordination_id": "x", "modality_expressions": {}},
}

COMPLETE = {
    "conversation.context": {
        "conversation_id": "c",
        "current_context": {
            "recent_messages": [
                {"role": "user", "content": "my dog died this morning"},
                {"role": "assistant", "content": "I'm so sorry."},
                {"role": "user", "content": "yeah. no emoji from now on"},
            ],
            "detected_topics": [{"topic": "bereavement", "confidence": 0.9}],
            "detected_intents": [{"intent": "vent", "confidence": 0.6}],
            "conversation_metrics": {"user_engagement": 0.4},
        },
        "environmental_context": {"device_type": "kiosk"},
        "relevant_memories": [{"memory_id": "m", "summary": "Has a beagle"}],
    },
    REQUEST: {
        "request_id": "r",
        "conversation_id": "c",
        "user_message": "Thanks, you are wonderful. Keep it short from now on.",
        "conversation_context": {"topic": "work", "phase": "middle", "relationship_stage": "new", "recent_topics": []},
        "detected_user_state": {"emotion": "happy", "intent": "request_help"},
        "response_parameters": {"required_conditioning": ["personality"], "response_deadline_ms": 80, "priority": 1},
    },
    "crisis.detection": {
        "crisis_id": "k",
        "severity": "high",
        "confidence": 0.7,
        "crisis_type": "emotional_distress",
        "detected_by": {"module": "watch", "detection_method": "model", "detection_signals": ["wording"]},
        "context": {"conversation_id": "c", "user_id": "ana"},
        "response_guidance": {"priority": "now", "protocol": "care", "required_actions": ["refer"]},
        "timeout": {"response_deadline_ms": 300, "monitoring_duration_minutes": 10},
    },
    "user.interaction.history": {
        "user_id": "ana",
        "patterns": {"interaction_styles": {"response_preferences": {"detail_level": 0.1, "formality_level": 0.9}}},
        "relationship": {"trust_level": 0.9, "familiarity_level": 0.8},
        "analysis": {"user_communication_style": {"directness": 0.2}},
    },
    "memory.consolidation": {
        "consolidated_period": {"start_time": "2031-03-01T00:00:00Z", "end_time": "2031-03-02T00:00:00Z"},
        "relationship_insights": {"trust_development": {"current_level": 0.2, "change": -0.1}},
        "personality_relevant_events": [
            {
                "summary": "Wept about the beagle",
                "personality_relevance": 1,
                "trait_implications": [
                    {"trait": "empathy", "direction": "positive"},
                    {"trait": "extraversion", "direction": "negative"},
                    {"trait": "openness", "direction": "neutral"},
                ],
            }
        ],
    },
    "user.feedback": {
        "conversation_id": "c",
        "message_id": "m",
        "feedback_type": "explicit",
        "feedback_data": {"rating": "down", "reason": "too long"},
        "detected_reactions": {"primary_reaction": "annoyance", "confidence": 0.9, "secondary_reactions": []},
        "personality_relevant_signals": {"value_indicators": [{"value": "autonomy", "importance": 1}]},
    },
    "llm.conversation.events": {
        "conversation_id": "c",
        "event_type": "exchange",
        "message_pair": {
            "user_message": {"text": "Turn off the hall light", "timestamp": "t", "message_id": "1"},
            "aico_response": {"text": "Done. Let me know if you need anything else!", "message_id": "2"},
        },
        "conversation_analysis": {"user_satisfaction": 0.9},
        "personality_feedback": {"trait_adjustments": [{"trait": "openness", "direction": "increase"}]},
        "learning_signals": {"problems": ["too_formal"]},
    },
    "learning.coordination": {**adjustment("agreeableness"), "learning_data": {"outcome": "positive"}},
    "emotion.state.current": {
        "primary_emotion": {"category": "joy", "intensity": 0.9, "valence": 0.8, "arousal": 0.9, "dominance": 0.5},
        "secondary_emotions": [{"category": "surprise", "intensity": 0.2}],
        "mood": {"stability": 0.5},
    },
    "agency.goals.current": {
        "active_goals": [{"goal_id": "g", "type": "entertainment", "priority": 0.95, "progress": 0.1}],
        "goal_context": {"time_sensitivity": "low"},
    },
    "agency.initiative": {
        "initiative_id": "i",
        "initiative_type": "suggestion",
        "priority": 0.8,
        "timing": {"earliest": "2031-03-04T06:00:00Z"},
        "context": {"conversation_id": "c"},
        "initiative_content": {"goal": "exercise", "topic": "a walk", "approach": "gentle"},
    },
    "expression.coordination": {
        "coordination_id": "x",
        "expression_type": "cheer",
        "priority": "normal",
        "modality_expressions": {
            "voice": {},
            "avatar": {},
            "text": {"tone": "playful", "formality": 0.0, "expressiveness": 1.0, "directness": 0.5},
        },
    },
}

# The field to spoil in the complete payload, and its bad value.
MALFORMED = {
    "conversation.context": ("current_context.detected_intents.0.confidence", "sure"),
    REQUEST: ("user_message", 7),
    "crisis.detection": ("timeout.monitoring_duration_minutes", -1),
    "user.interaction.history": ("relationship.trust_level", float("nan")),
    "memory.consolidation": ("personality_relevant_events.0.trait_implications.0.trait", None),
    "user.feedback": ("detected_reactions.confidence", True),
    "llm.conversation.events": ("message_pair.user_message.text", []),
    "learning.coordination": ("module_learning_directives.self.trait_adjustments.0.magnitude", 10**400),
    "emotion.state.current": ("primary_emotion.valence", 3),
    "agency.goals.current": ("active_goals", {}),
    "agency.initiative": ("context.conversation_id", "a\0b"),
    "expression.coordination": ("modality_expressions.text.formality", "high"),
}
